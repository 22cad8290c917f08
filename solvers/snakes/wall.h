/* A shortcut that answers without a search. */
#ifndef PL_SOLVERS_SNAKES_WALL_H
#define PL_SOLVERS_SNAKES_WALL_H

#include "solvers/snakes/snakes.h"

/* Whether the six squares before the last all jump. */
static inline bool pl_has_wall_at_end(const pl_snakes *board) {
    int32_t wall = (int32_t)pl_snakes_squares(board) - 1 - PL_DIE, signs = 0;
    if (wall <= 0) return false;
    for (int32_t i = 0; i < PL_DIE; i++) signs |= board->jumps[wall + i];
    return signs >= 0;
}

/* Behind such a wall, only a jump can leave the player on one of the last seven squares. One scan
 * then settles what a forward search would learn only by flooding the board. */
static inline bool pl_end_is_walled(const pl_snakes *board) {
    if (!pl_has_wall_at_end(board)) return false;
    int32_t last = (int32_t)pl_snakes_squares(board) - 1, furthest = 0;
    for (int32_t square = 0; square < last; square++)
        furthest = board->jumps[square] > furthest ? board->jumps[square] : furthest;
    return furthest < last - PL_DIE;
}

#endif
