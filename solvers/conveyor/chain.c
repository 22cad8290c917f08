/* Search by whole costs, without a branch that depends on the grid: follow the belts from the
 * frontier as far as they go, then step to every neighbour.
 *
 * The arrows are copied into a grid with a border that counts as seen, so no move checks bounds.
 * Every move writes its cell to the queue, and the tail advances only if the cell was new. It
 * still handles one cell at a time, and copies the whole grid however near the end is. */
#include <string.h>

#include "solvers/common/arena.h"
#include "solvers/conveyor/kernels.h"

enum { SEEN = PL_ARROWS };

typedef struct {
    uint8_t *cells; /* an arrow, plus SEEN; one border column serves both sides */
    uint32_t *queue;
    uint32_t stride;
} memory;

static memory lay_out(const pl_conveyor *grid, pl_arena *arena) {
    memory m = {.stride = grid->columns + 1};
    m.cells = pl_take(arena, grid->rows + 2, m.stride);
    m.queue = pl_take(arena, pl_conveyor_cells(grid) + 1, sizeof *m.queue);
    return m;
}

PL_WORKSPACE_FROM(lay_out)

static uint32_t place_of(const memory *m, pl_cell cell) {
    return (cell.row + 1) * m->stride + cell.column;
}

static void copy_with_border(const memory *m, const pl_conveyor *grid) {
    memset(m->cells, SEEN, m->stride);
    for (pl_cell first = {0, 0}; first.row < grid->rows; first.row++) {
        uint8_t *row = m->cells + place_of(m, first);
        memcpy(row, grid->arrows + pl_conveyor_index(grid, first), grid->columns);
        row[grid->columns] = SEEN;
    }
    memset(m->cells + place_of(m, (pl_cell){grid->rows, 0}), SEEN, m->stride);
}

/* Returns the new tail. */
static inline size_t visit(const memory *m, size_t tail, uint32_t place) {
    uint8_t cell = m->cells[place];
    m->cells[place] = cell | SEEN;
    m->queue[tail] = place;
    return tail + (cell < SEEN);
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    const pl_conveyor *grid = instance;
    const memory m = lay_out(grid, PL_ARENA_IN(workspace));
    const uint32_t steps[PL_ARROWS] = {1, -1U, m.stride, -m.stride};
    copy_with_border(&m, grid);

    uint32_t end = place_of(&m, grid->end);
    size_t head = 0, tail = visit(&m, 0, place_of(&m, grid->start));
    int32_t cost = 0;
    for (;; cost++) {
        for (size_t i = head; i < tail && m.queue[i] != end; i++)
            tail = visit(&m, tail, m.queue[i] + steps[m.cells[m.queue[i]] % PL_ARROWS]);
        if (m.cells[end] >= SEEN) break;
        for (size_t level_end = tail; head < level_end; head++) {
            uint32_t place = m.queue[head];
            for (int arrow = 0; arrow < PL_ARROWS; arrow++)
                tail = visit(&m, tail, place + steps[arrow]);
        }
    }
    if (states) *states = tail;
    return cost;
}

const pl_kernel pl_conveyor_chain = {workspace_bytes, solve};
