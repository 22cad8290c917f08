/* The conveyor grid: the least cost from `start` to `end`, where leaving a cell along its arrow is
 * free and leaving it any other way costs 1. There is always a path. */
#ifndef PL_SOLVERS_CONVEYOR_CONVEYOR_H
#define PL_SOLVERS_CONVEYOR_CONVEYOR_H

#include "solvers/solver.h"

enum { PL_CONVEYOR_MAX_SIDE = 16384 };

/* An arrow's opposite differs from it in the low bit. */
enum { PL_RIGHT, PL_LEFT, PL_DOWN, PL_UP, PL_ARROWS };

typedef struct {
    uint32_t row, column;
} pl_cell;

typedef struct {
    uint32_t rows, columns;
    pl_cell start, end;
    uint8_t arrows[]; /* row by row, from the top */
} pl_conveyor;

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
