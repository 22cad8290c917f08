/* A shortcut that answers without a search. */
#ifndef PL_SOLVERS_SNAKES_WALL_H
#define PL_SOLVERS_SNAKES_WALL_H

#include "solvers/snakes/snakes.h"

/* If the six squares before the last all jump, only a jump can leave the player on one of the last
 * seven. One scan then settles what a forward search would learn only by flooding the board. */
static inline bool pl_end_is_walled(const pl_snakes *board) {
    int32_t last = (int32_t)pl_snakes_squares(board) - 1, wall = last - PL_DIE;
    if (wall <= 0) return false;
    int32_t signs = 0, furthest = 0;
    for (int32_t i = 0; i < PL_DIE; i++) signs |= board->jumps[wall + i];
    if (signs < 0) return false;
    for (int32_t square = 0; square < last; square++)
        furthest = board->jumps[square] > furthest ? board->jumps[square] : furthest;
    return furthest < wall;
}

#endif
