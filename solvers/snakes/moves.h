/* The steps that the board's solvers share, the reference aside. */
#ifndef PL_SOLVERS_SNAKES_MOVES_H
#define PL_SOLVERS_SNAKES_MOVES_H

#include "solvers/snakes/snakes.h"

/* Where a move ends that lands on the square. */
static inline uint32_t pl_after_landing(const pl_snakes *board, uint32_t square) {
    int32_t jump = board->jumps[square];
    return jump < 0 ? square : (uint32_t)jump;
}

static inline uint32_t pl_furthest_landing(uint32_t square, uint32_t last) {
    return square + PL_DIE < last ? square + PL_DIE : last;
}

#endif
