/* Rides the start's own belt, a vector of cells to a comparison. */
#ifndef PL_SOLVERS_CONVEYOR_BELT_H
#define PL_SOLVERS_CONVEYOR_BELT_H

#include "solvers/common/vector.h"
#include "solvers/conveyor/moves.h"

enum { FREE_RUNS = 16, SHORTEST_MEAN_RUN = 8 };

/* `count` is a constant: a vector's bytes, or at most a word's. */
PL_INLINE bool all_are(const uint8_t *arrows, uint32_t count, uint8_t arrow) {
    if (count == PL_VECTOR_BYTES) return !pl_any((pl_u64v)((pl_u8v)pl_load(arrows) ^ arrow));
    uint64_t word = 0;
    memcpy(&word, arrows, count);
    return word == (UINT64_C(0x0101010101010101) >> (64 - 8 * count)) * arrow;
}

/* The last cell of the straight run along a row that `cell` begins. It goes by steps of a known
 * size, so that the branch predictor can run ahead of the loads. */
PL_INLINE pl_cell end_of_run(const pl_conveyor *grid, pl_cell cell, uint8_t arrow) {
    const uint32_t steps[] = {PL_VECTOR_BYTES, 8, 1};
    const uint8_t *row = grid->arrows + (size_t)cell.row * grid->columns;
    uint32_t at = cell.column;
    if (arrow == PL_RIGHT) {
        PL_EACH (i, 3)
            while (at + steps[i] < grid->columns && all_are(row + at + 1, steps[i], arrow))
                at += steps[i];
    } else if (arrow == PL_LEFT) {
        PL_EACH (i, 3)
            while (at >= steps[i] && all_are(row + at - steps[i], steps[i], arrow)) at -= steps[i];
    }
    return (pl_cell){cell.row, at};
}

/* Whether a belt of long runs carries the start to the end. Brent's method notices a loop. A belt
 * of short runs is given up, since a search follows it as fast and need not do so twice. */
PL_INLINE bool pl_belt_arrives(const pl_conveyor *grid, uint64_t *ridden) {
    uint32_t landmark = UINT32_MAX;
    pl_cell cell = grid->start, end = grid->end;
    for (uint32_t runs = 1; pl_cell_inside(grid, cell); runs++) {
        uint32_t index = pl_conveyor_index(grid, cell);
        if (index == landmark || runs > FREE_RUNS + *ridden / SHORTEST_MEAN_RUN) break;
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

#endif
