#include <stdio.h>

#include "solvers/lock/kernels.h"
#include "solvers/peers/peers.h"

static const pl_solver solvers[] = {
    {"reference", PL_REFERENCE, PL_SCALAR(pl_lock_reference), "plain search that checks the rest"},
    {"bfs-hashset", PL_TEXTBOOK, PL_SCALAR(pl_lock_bfs_hashset), "breadth-first, with a hash set"},
    {"bfs-bitset", PL_BASELINE, PL_SCALAR(pl_lock_bfs_bitset), "breadth-first, with a bit a code"},
    {"bidirectional", PL_TEXTBOOK, PL_SCALAR(pl_lock_bidirectional),
     "breadth-first from both ends"},
    {"astar", PL_TEXTBOOK, PL_SCALAR(pl_lock_astar), "A* by the sum of wheel distances"},
    {"wave", PL_TUNED, PL_VECTOR(pl_lock_wave), "moves a whole level at once, as a bitset"},
    {"auto", PL_AUTO, PL_VECTOR(pl_lock_auto), "a straight walk, a little astar, then wave"},
    PL_PEERS(lock){0},
};

static bool valid(const void *instance, size_t bytes) {
    const pl_lock *lock = instance;
    if (bytes < sizeof *lock || bytes != pl_lock_bytes(lock->dead_count)) return false;
    if (lock->wheels < 1 || lock->wheels > PL_LOCK_MAX_WHEELS) return false;
    uint32_t codes = pl_lock_codes(lock->wheels);
    for (uint32_t i = 0; i < lock->dead_count; i++)
        if (lock->dead[i] >= codes) return false;
    return lock->start < codes && lock->target < codes;
}

static uint32_t size(const void *instance) {
    return ((const pl_lock *)instance)->wheels;
}

static uint64_t states(uint32_t wheels) {
    return pl_lock_codes(wheels);
}

static void describe_step(const void *instance, const pl_path *path, size_t step,
                          char text[PL_STEP_TEXT_BYTES]) {
    snprintf(text, PL_STEP_TEXT_BYTES, "%0*u", (int)size(instance), path->states[step]);
}

const pl_puzzle pl_lock_puzzle = {
    .name = "lock",
    .summary = "Open the Lock (LeetCode 752)",
    .size_meaning = "wheels",
    .min_size = 1,
    .max_size = PL_LOCK_MAX_WHEELS,
    .judge_size = 4,
    .large_size = 7,
    .solvers = solvers,
    .valid = valid,
    .size = size,
    .states = states,
    .path = pl_lock_path,
    .describe_step = describe_step,
};
