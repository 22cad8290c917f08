/* The conveyor grid: the least cost from `start` to `end`, where leaving a cell along its arrow is
 * free and leaving it any other way costs 1. There is always a path. */
#ifndef PL_SOLVERS_CONVEYOR_CONVEYOR_H
#define PL_SOLVERS_CONVEYOR_CONVEYOR_H

#include "solvers/solver.h"

enum { PL_CONVEYOR_MAX_SIDE = 16384 };

/* In the order of the arrows' values, which is also that of a grid's codes 1 to 4. */
#define PL_ARROW_CHARACTERS "><v^"

extern const pl_puzzle pl_conveyor_puzzle;

static inline size_t pl_conveyor_bytes(size_t rows, size_t columns) {
    return sizeof(pl_conveyor) + rows * columns;
}

static inline uint32_t pl_conveyor_cells(const pl_conveyor *grid) {
    return grid->rows * grid->columns;
}

static inline uint32_t pl_conveyor_index(const pl_conveyor *grid, pl_cell cell) {
    return cell.row * grid->columns + cell.column;
}

#endif
