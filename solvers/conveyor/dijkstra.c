/* Dijkstra's algorithm with a growing binary heap, skipping stale entries as they surface.
 *
 * An entry is a cost above a packed cell, so entries compare as integers. It takes any weights,
 * and pays a logarithm for that which costs of 0 and 1 do not need. */
#include <stdlib.h>
#include <string.h>

#include "solvers/conveyor/kernels.h"
#include "solvers/conveyor/moves.h"

typedef struct {
    uint64_t *entries;
    size_t length, room;
} heap;

static bool push(heap *h, uint32_t cost, pl_cell cell) {
    if (h->length == h->room) {
        h->room = h->room ? 2 * h->room : 256;
        uint64_t *entries = realloc(h->entries, h->room * sizeof *entries);
        if (!entries) return false;
        h->entries = entries;
    }
    uint64_t entry = (uint64_t)cost << 32 | pl_cell_pack(cell);
    size_t at = h->length++;
    for (; at > 0 && h->entries[(at - 1) / 2] > entry; at = (at - 1) / 2)
        h->entries[at] = h->entries[(at - 1) / 2];
    h->entries[at] = entry;
    return true;
}

static uint64_t pop(heap *h) {
    uint64_t least = h->entries[0], moved = h->entries[--h->length];
    size_t at = 0;
    for (size_t child = 1; child < h->length; at = child, child = 2 * at + 1) {
        child += h->entries[child + 1] < h->entries[child];
        if (moved <= h->entries[child]) break;
        h->entries[at] = h->entries[child];
    }
    h->entries[at] = moved;
    return least;
}

static int32_t search(const pl_conveyor *grid, uint32_t *costs, heap *open) {
    uint32_t end = pl_conveyor_index(grid, grid->end);
    costs[pl_conveyor_index(grid, grid->start)] = 0;
    if (!push(open, 0, grid->start)) return PL_OUT_OF_MEMORY;
    while (open->length > 0) {
        uint64_t entry = pop(open);
        pl_cell cell = pl_cell_unpack((uint32_t)entry);
        uint32_t cost = (uint32_t)(entry >> 32), index = pl_conveyor_index(grid, cell);
        if (index == end) break;
        if (cost > costs[index]) continue;
        for (int arrow = 0; arrow < PL_ARROWS; arrow++) {
            pl_cell next = pl_cell_step(cell, arrow);
            uint32_t offer = cost + (arrow != grid->arrows[index]);
            if (!pl_cell_inside(grid, next) || offer >= costs[pl_conveyor_index(grid, next)])
                continue;
            costs[pl_conveyor_index(grid, next)] = offer;
            if (!push(open, offer, next)) return PL_OUT_OF_MEMORY;
        }
    }
    return (int32_t)costs[end];
}

static size_t workspace_bytes(const void *instance) {
    return pl_conveyor_cells(instance) * sizeof(uint32_t);
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    heap open = {0};
    memset(workspace, 0xff, workspace_bytes(instance));
    int32_t answer = search(instance, workspace, &open);
    free(open.entries);
    if (states) *states = pl_count_reached(workspace, pl_conveyor_cells(instance));
    return answer;
}

const pl_kernel pl_conveyor_dijkstra = {workspace_bytes, solve};
