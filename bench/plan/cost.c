#include "bench/plan/cost.h"

#include <math.h>

/* Round figures from judge-size cases; docs/clusters.md has their errors. */
enum {
    PREPARING_NS_PER_STATE = 25, /* making an instance, and the reference's answer */
    WORKER_MICROSECONDS = 5000,  /* starting one, warming it up and its shortest turn */
    RESTARTS = 10,
};

static uint64_t solving_ns_per_state(const pl_variant *variant) {
    pl_role role = variant->solver->role;
    if (variant->user_solver) return 20;
    if (role == PL_PEER) return 60;
    return role == PL_TUNED || role == PL_AUTO ? 2 : 12;
}

static uint64_t states_in(const pl_case *c) {
    const pl_puzzle *puzzle = c->recipe.generator->puzzle;
    uint64_t each = puzzle->states(c->recipe.size);
    if (c->recipe.family) return each * c->count;
    /* A file's instances may differ in size, and the case has that of the largest. */
    uint64_t most_bytes = 1, bytes = 0;
    for (size_t i = 0; i < c->pool.items.count; i++) {
        bytes += c->pool.items.items[i].bytes;
        if (c->pool.items.items[i].bytes > most_bytes) most_bytes = c->pool.items.items[i].bytes;
    }
    return each * ((bytes + most_bytes - 1) / most_bytes);
}

uint64_t pl_case_microseconds(const pl_case *c) {
    uint64_t states = states_in(c), restart = WORKER_MICROSECONDS;
    for (size_t i = 0; i < c->variant_count; i++)
        restart += WORKER_MICROSECONDS + states * solving_ns_per_state(&c->variants[i]) / 1000;
    uint64_t checking = states * PREPARING_NS_PER_STATE / 1000 + restart,
             budget = (uint64_t)llround(c->budget_seconds * 1e6);
    return checking + (budget > RESTARTS * restart ? budget : RESTARTS * restart);
}
