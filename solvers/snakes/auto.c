/* Looks for a walled end, and otherwise searches with the wave.
 *
 * If the six squares before the last all jump, only a jump can leave the player on one of the last
 * seven. One scan then settles what a search would learn only by flooding the board. */
#include "solvers/snakes/kernels.h"

static bool end_is_walled(const pl_snakes *board) {
    int32_t last = (int32_t)pl_snakes_squares(board) - 1, wall = last - PL_DIE;
    if (wall <= 0) return false;
    for (int32_t square = wall; square < last; square++)
        if (board->jumps[square] == PL_NO_JUMP) return false;
    int32_t furthest = 0;
    for (int32_t square = 0; square < last; square++)
        furthest = board->jumps[square] > furthest ? board->jumps[square] : furthest;
    return furthest < wall;
}

static size_t workspace_bytes(const void *instance) {
    return PL_THIS_ISA(pl_snakes_wave).workspace_bytes(instance);
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    if (!end_is_walled(instance))
        return PL_THIS_ISA(pl_snakes_wave).solve(instance, workspace, states);
    if (states) *states = 0;
    return PL_NO_PATH;
}

const pl_kernel PL_THIS_ISA(pl_snakes_auto) = {workspace_bytes, solve};
