/* Where the squares lie in the rows of a board, as files and the judge give them. */
#ifndef PL_GENERATORS_SNAKES_LAYOUT_H
#define PL_GENERATORS_SNAKES_LAYOUT_H

#include "solvers/snakes/snakes.h"

/* Play starts at the bottom left, and turns back at the end of each row. */
static inline size_t pl_square_at(size_t side, size_t row, size_t column) {
    size_t rows_below = side - 1 - row;
    return rows_below * side + (rows_below % 2 ? side - 1 - column : column);
}

/* -1, or a square counted from 1. */
static inline int pl_number_at(const pl_snakes *board, size_t row, size_t column) {
    int32_t jump = board->jumps[pl_square_at(board->side, row, column)];
    return jump == PL_NO_JUMP ? -1 : jump + 1;
}

#endif
