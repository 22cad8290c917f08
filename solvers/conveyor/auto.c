/* Rides the start's own belt, and if that misses the end, searches with `tiles`, or with `chain`
 * on a grid too thin to fill a tile.
 *
 * The ride costs next to nothing when it fails, and answers the case that tiles are worst at. */
#include "solvers/common/vector.h"
#include "solvers/conveyor/kernels.h"
#include "solvers/conveyor/moves.h"

enum { THINNEST_FOR_TILES = 8 };

static const pl_kernel *search_for(const pl_conveyor *grid) {
    bool thin = grid->rows < THINNEST_FOR_TILES || grid->columns < THINNEST_FOR_TILES;
    return thin ? &pl_conveyor_chain : &PL_THIS_ISA(pl_conveyor_tiles);
}

PL_INLINE bool all_are(const uint8_t *arrows, uint8_t arrow) {
    return !pl_any((pl_u64v)((pl_u8v)pl_load(arrows) ^ arrow));
}

/* The last cell of the straight run along a row that `cell` begins. */
static pl_cell end_of_run(const pl_conveyor *grid, pl_cell cell, uint8_t arrow) {
    const uint8_t *row = grid->arrows + (size_t)cell.row * grid->columns;
    uint32_t at = cell.column;
    if (arrow == PL_RIGHT) {
        while (at + PL_VECTOR_BYTES < grid->columns && all_are(row + at + 1, arrow))
            at += PL_VECTOR_BYTES;
        while (at + 1 < grid->columns && row[at + 1] == arrow) at++;
    } else if (arrow == PL_LEFT) {
        while (at >= PL_VECTOR_BYTES && all_are(row + at - PL_VECTOR_BYTES, arrow))
            at -= PL_VECTOR_BYTES;
        while (at > 0 && row[at - 1] == arrow) at--;
    }
    return (pl_cell){cell.row, at};
}

/* Whether the belt carries the start to the end. Brent's method notices a loop. */
static bool belt_arrives(const pl_conveyor *grid, uint64_t *ridden) {
    uint32_t landmark = UINT32_MAX;
    pl_cell cell = grid->start, end = grid->end;
    for (uint32_t runs = 1; pl_cell_inside(grid, cell); runs++) {
        uint32_t index = pl_conveyor_index(grid, cell);
        if (index == landmark) break;
        if ((runs & (runs - 1)) == 0) landmark = index;
        pl_cell last = end_of_run(grid, cell, grid->arrows[index]);
        uint32_t low = cell.column < last.column ? cell.column : last.column;
        uint32_t high = cell.column + last.column - low;
        *ridden += high - low + 1;
        if (cell.row == end.row && low <= end.column && end.column <= high) return true;
        cell = pl_cell_step(last, grid->arrows[index]);
    }
    return false;
}

static size_t workspace_bytes(const void *instance) {
    return search_for(instance)->workspace_bytes(instance);
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    uint64_t ridden = 0;
    if (!belt_arrives(instance, &ridden))
        return search_for(instance)->solve(instance, workspace, states);
    if (states) *states = ridden;
    return 0;
}

const pl_kernel PL_THIS_ISA(pl_conveyor_auto) = {workspace_bytes, solve};
