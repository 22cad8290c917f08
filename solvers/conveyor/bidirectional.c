/* 0-1 search from both ends, a whole cost at a time, growing the smaller frontier.
 *
 * Growing is a paid step to every neighbour and then every free move: forward along a cell's
 * arrow, backward to the neighbours that point at it. A path can be cut at any of its costs, so
 * the answer is the number of growths when the sides first touch. Saves little from corner to
 * corner, where the two fronts still sweep most of the grid. */
#include <string.h>

#include "solvers/common/arena.h"
#include "solvers/common/two_ends.h"
#include "solvers/conveyor/kernels.h"
#include "solvers/conveyor/moves.h"

typedef struct {
    const pl_conveyor *grid;
    uint8_t *owners; /* 0, or one more than the side that reached the cell */
    uint32_t *queues;
    pl_end ends[2];
    bool met;
} search;

static search lay_out(const pl_conveyor *grid, pl_arena *arena) {
    search s = {.grid = grid};
    s.owners = pl_take(arena, pl_conveyor_cells(grid), sizeof *s.owners);
    s.queues = pl_take(arena, pl_conveyor_cells(grid), sizeof *s.queues);
    return s;
}

PL_WORKSPACE_FROM(lay_out)

static inline void visit(search *s, int side, pl_cell cell) {
    if (!pl_cell_inside(s->grid, cell)) return;
    uint8_t *owner = &s->owners[pl_conveyor_index(s->grid, cell)];
    if (*owner == 0) {
        *owner = (uint8_t)(side + 1);
        pl_end_push(&s->ends[side], pl_cell_pack(cell));
    } else {
        s->met |= *owner != side + 1;
    }
}

static inline int arrow_at(const pl_conveyor *grid, pl_cell cell) {
    return grid->arrows[pl_conveyor_index(grid, cell)];
}

static void take_free_moves(search *s, int side) {
    const pl_end *end = &s->ends[side];
    for (uint32_t i = end->head; i < end->tail && !s->met; i++) {
        pl_cell cell = pl_cell_unpack(pl_end_at(end, i));
        if (side == PL_FORWARD) {
            visit(s, side, pl_cell_step(cell, arrow_at(s->grid, cell)));
            continue;
        }
        for (int arrow = 0; arrow < PL_ARROWS; arrow++) {
            pl_cell from = pl_cell_step(cell, arrow);
            if (pl_cell_inside(s->grid, from) && arrow_at(s->grid, from) == (arrow ^ 1))
                visit(s, side, from);
        }
    }
}

static void take_paid_moves(search *s, int side) {
    pl_end *end = &s->ends[side];
    for (uint32_t level_end = end->tail; end->head < level_end; end->head++) {
        pl_cell cell = pl_cell_unpack(pl_end_at(end, end->head));
        for (int arrow = 0; arrow < PL_ARROWS; arrow++) visit(s, side, pl_cell_step(cell, arrow));
    }
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    const pl_conveyor *grid = instance;
    search s = lay_out(grid, PL_ARENA_IN(workspace));
    memset(s.owners, 0, pl_conveyor_cells(grid));
    pl_ends_start(s.ends, s.queues, pl_conveyor_cells(grid));
    visit(&s, PL_FORWARD, grid->start);
    visit(&s, PL_BACKWARD, grid->end);
    take_free_moves(&s, PL_FORWARD);
    take_free_moves(&s, PL_BACKWARD);
    int32_t cost = 0;
    for (; !s.met; cost++) {
        int side = pl_ends_smaller(s.ends);
        take_paid_moves(&s, side);
        take_free_moves(&s, side);
    }
    if (states) *states = pl_ends_reached(s.ends);
    return cost;
}

const pl_kernel pl_conveyor_bidirectional = {workspace_bytes, solve};
