/* Snakes and Ladders: the fewest moves from the first square to the last. A move lands one to six
 * squares ahead, never past the last, and then takes that square's jump if it has one. */
#ifndef PL_SOLVERS_SNAKES_SNAKES_H
#define PL_SOLVERS_SNAKES_SNAKES_H

#include "solvers/solver.h"

enum { PL_SNAKES_MIN_SIDE = 2, PL_SNAKES_MAX_SIDE = 8192, PL_DIE = 6 };

extern const pl_puzzle pl_snakes_puzzle;

static inline size_t pl_snakes_bytes(size_t side) {
    return sizeof(pl_snakes) + side * side * sizeof(int32_t);
}

static inline uint32_t pl_snakes_squares(const pl_snakes *board) {
    return board->side * board->side;
}

#endif
