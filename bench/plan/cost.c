#include "bench/plan/cost.h"

#include <math.h>

/* Round figures. */
enum {
    PREPARING_NS_PER_STATE = 50,       /* making an instance, and the reference's answer */
    WORKER_MICROSECONDS = 5000,        /* starting one, warming it up and its shortest turn */
    EXPLAINING_MICROSECONDS = 3000000, /* a variant's two runs under callgrind */
    ROUNDS = 10,
    MOST_PEER_STATES = 1 << 20, /* they decline more */
};

static uint64_t solving_ns_per_state(const pl_instances *in, const pl_variant *variant) {
    pl_role role = variant->solver->role;
    if (variant->user_solver) return 20;
    /* A peer's graph is built anew in each round. */
    if (role == PL_PEER) return pl_states_in(in) > MOST_PEER_STATES ? 0 : 200;
    return role == PL_TUNED || role == PL_AUTO ? 2 : role == PL_BASELINE ? 15 : 40;
}

static uint64_t states_in(const pl_instances *in) {
    uint64_t each = pl_states_in(in);
    if (in->origin == PL_FROM_A_FAMILY) return each * in->count;
    /* A file's instances may differ in size, and the case has that of the largest. */
    uint64_t most_bytes = 1, bytes = 0;
    for (size_t i = 0; i < in->pool.items.count; i++) {
        bytes += in->pool.items.items[i].bytes;
        if (in->pool.items.items[i].bytes > most_bytes) most_bytes = in->pool.items.items[i].bytes;
    }
    return each * ((bytes + most_bytes - 1) / most_bytes);
}

/* A state costs more with each doubling beyond the caches. In whole numbers, so that all machines
 * deal shards alike. */
static uint64_t percent_for_misses(const pl_instances *in) {
    uint64_t percent = 100;
    for (uint64_t states = pl_states_in(in); states >> 19; states /= 2) percent += 15;
    return percent;
}

static uint64_t timing_microseconds(const pl_case *c) {
    uint64_t budget = (uint64_t)llround(c->budget_seconds * 1e6);
    if (!c->instances) return budget;
    uint64_t states = states_in(c->instances) * percent_for_misses(c->instances) / 100,
             round = WORKER_MICROSECONDS;
    for (size_t i = 0; i < pl_row_count(c); i++)
        round += WORKER_MICROSECONDS +
                 states * solving_ns_per_state(c->instances, &c->variants.items[i]) / 1000;
    uint64_t checking = states * PREPARING_NS_PER_STATE / 1000 + round;
    return checking + (budget > ROUNDS * round ? budget : ROUNDS * round);
}

uint64_t pl_case_microseconds(const pl_case *c) {
    return timing_microseconds(c) + pl_explained_count(c) * EXPLAINING_MICROSECONDS;
}
