#include "generators/snakes/judge.h"

static const char *beyond_limits(const void *instance) {
    const pl_snakes *board = instance;
    if (board->side > LONGEST_SIDE) return "the judge's boards are at most 20 a side";
    bool plain_ends =
        board->jumps[0] == PL_NO_JUMP && board->jumps[pl_snakes_squares(board) - 1] == PL_NO_JUMP;
    return plain_ends ? NULL : "the judge's boards have no jump on the first or the last square";
}

static const pl_signature signatures[] = {
    {"snakesAndLadders", {{"board", PL_NUMBER_ROWS}}, NULL, NULL},
    {0},
};

const pl_judge pl_snakes_judge = {signatures, beyond_limits, pl_snakes_awkward, pl_snakes_mutate,
                                  pl_snakes_simplify};
