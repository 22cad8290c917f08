#include <stdio.h>

#include "solvers/peers/peers.h"
#include "solvers/snakes/kernels.h"
#include "solvers/snakes/moves.h"

static const pl_solver solvers[] = {
    {"reference", PL_REFERENCE, PL_SCALAR(pl_snakes_reference),
     "plain search that checks the rest"},
    {"bfs-hashset", PL_TEXTBOOK, PL_SCALAR(pl_snakes_bfs_hashset),
     "breadth-first, with a hash set"},
    {"bfs-bitset", PL_BASELINE, PL_SCALAR(pl_snakes_bfs_bitset),
     "breadth-first, with a bit a square"},
    {"bidirectional", PL_TEXTBOOK, PL_SCALAR(pl_snakes_bidirectional),
     "breadth-first from both ends"},
    {"stride", PL_TUNED, PL_VECTOR(pl_snakes_stride), "rolls without branching, in batches"},
    {"wave", PL_TUNED, PL_VECTOR(pl_snakes_wave), "rolls from a whole level at once, as a bitset"},
    {"pull", PL_TUNED, PL_VECTOR(pl_snakes_pull), "backward by byte shuffles; up to side 32"},
    {"meet", PL_TUNED, PL_VECTOR(pl_snakes_meet), "both ends, with compact lists of the jumps"},
    {"auto", PL_AUTO, PL_VECTOR(pl_snakes_auto), "picks by the jumps and the frontier's shape"},
    PL_PEERS(snakes){0},
};

static bool valid(const void *instance, size_t bytes) {
    const pl_snakes *board = instance;
    if (bytes < sizeof *board || board->side < PL_SNAKES_MIN_SIDE ||
        board->side > PL_SNAKES_MAX_SIDE || bytes != pl_snakes_bytes(board->side))
        return false;
    uint32_t last = pl_snakes_squares(board) - 1;
    for (uint32_t square = 0; square <= last; square++)
        if (board->jumps[square] < PL_NO_JUMP || board->jumps[square] > (int32_t)last) return false;
    return pl_after_landing(board, last) == last;
}

static uint32_t size(const void *instance) {
    return ((const pl_snakes *)instance)->side;
}

static uint64_t states(uint32_t side) {
    return (uint64_t)side * side;
}

static void describe_step(const void *instance, const pl_path *path, size_t step,
                          char text[PL_STEP_TEXT_BYTES]) {
    uint32_t square = path->states[step];
    uint32_t landing = step > 0 ? path->states[step - 1] + 1 : square;
    while (step > 0 && pl_after_landing(instance, landing) != square) landing++;
    if (landing == square)
        snprintf(text, PL_STEP_TEXT_BYTES, "%u", square + 1);
    else
        snprintf(text, PL_STEP_TEXT_BYTES, "%u (%s to %u)", landing + 1,
                 square > landing ? "ladder" : "snake", square + 1);
}

const pl_puzzle pl_snakes_puzzle = {
    .name = "snakes",
    .summary = "Snakes and Ladders (LeetCode 909)",
    .size_meaning = "side",
    .min_size = PL_SNAKES_MIN_SIDE,
    .max_size = PL_SNAKES_MAX_SIDE,
    .judge_size = 20,
    .large_size = 2048,
    .solvers = solvers,
    .valid = valid,
    .size = size,
    .states = states,
    .path = pl_snakes_path,
    .describe_step = describe_step,
};
