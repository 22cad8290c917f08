/* 0-1 breadth-first search: a free move goes to the front of a deque and a paid one to the back.
 * The baseline.
 *
 * A cell has one free move, which takes the place that the cell has just left, and a cell joins
 * the back at most once. So the deque is a plain array that never wraps. Most of the time goes to
 * mispredicted comparisons of costs. */
#include <string.h>

#include "solvers/common/arena.h"
#include "solvers/conveyor/kernels.h"
#include "solvers/conveyor/moves.h"

typedef struct {
    uint32_t *costs, *deque;
} memory;

static memory lay_out(const pl_conveyor *grid, pl_arena *arena) {
    memory m;
    m.costs = pl_take(arena, pl_conveyor_cells(grid), sizeof *m.costs);
    m.deque = pl_take(arena, pl_conveyor_cells(grid), sizeof *m.deque);
    return m;
}

PL_WORKSPACE_FROM(lay_out)

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    const pl_conveyor *restrict grid = instance;
    memory m = lay_out(grid, PL_ARENA_IN(workspace));
    uint32_t end = pl_conveyor_index(grid, grid->end);
    size_t front = 0, back = 0;
    memset(m.costs, 0xff, pl_conveyor_cells(grid) * sizeof *m.costs);
    m.costs[pl_conveyor_index(grid, grid->start)] = 0;
    m.deque[back++] = pl_cell_pack(grid->start);
    while (front < back) {
        pl_cell cell = pl_cell_unpack(m.deque[front++]);
        uint32_t index = pl_conveyor_index(grid, cell), cost = m.costs[index];
        if (index == end) break;
        int own_arrow = grid->arrows[index];
        for (int arrow = 0; arrow < PL_ARROWS; arrow++) {
            pl_cell next = pl_cell_step(cell, arrow);
            if (!pl_cell_inside(grid, next)) continue;
            bool paid = arrow != own_arrow;
            uint32_t *known = &m.costs[pl_conveyor_index(grid, next)];
            if (cost + paid >= *known) continue;
            *known = cost + paid;
            m.deque[paid ? back++ : --front] = pl_cell_pack(next);
        }
    }
    if (states) *states = pl_count_reached(m.costs, pl_conveyor_cells(grid));
    return (int32_t)m.costs[end];
}

const pl_kernel pl_conveyor_deque01 = {workspace_bytes, solve};
