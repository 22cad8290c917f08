/* What each variant is to do in a round: how many batches, of what size, and in which layout. */
#ifndef PL_BENCH_MEASURE_TURNS_H
#define PL_BENCH_MEASURE_TURNS_H

#include "bench/engines/engine.h"
#include "bench/measure/batches.h"

/* How the variants of a round meet the machine. */
typedef enum {
    PL_IN_TURNS,
    PL_LONG_LIVES,      /* in turns too, each in one layout and one process that lives long */
    PL_SHARING_A_CORE,  /* a pair's runs at once, under a guard */
    PL_ALONE_ON_A_CORE, /* the same runs in turns */
} pl_way;

static inline bool pl_is_guarded(pl_way way) {
    return way == PL_SHARING_A_CORE || way == PL_ALONE_ON_A_CORE;
}

/* How one variant takes part. Its seconds are on the wall. */
typedef struct {
    pl_batch_plan plan;
    size_t twin;
    double batch_seconds, last_pass_seconds;
    uint32_t batches, taken; /* in this round */
    double taken_seconds, taken_calls;
    double seconds, calls; /* so far, a batch that was cut off included */
} pl_part;

/* Start from all zeros but for `m` and `random`. */
typedef struct {
    pl_measurement *m;
    pl_random random;
    pl_part *parts;
    uint32_t *order;
    size_t running_now; /* the variant that the engine was last asked to run by itself */
} pl_turns;

void pl_begin_turns(pl_turns *t);

/* Whether it is a pair whose sides have only computed so far, and whether they would also gain from
 * sharing a core. */
bool pl_only_computes(const pl_measurement *m);
bool pl_may_share_a_core(const pl_measurement *m);

/* Its seconds are for all the variants together. */
typedef struct {
    pl_way way;
    uint32_t number;
    double seconds;
    double long_seconds; /* in a round of long lives, for those that may age */
} pl_round;

/* Before a round, and after one that was taken in turns. */
void pl_deal_batches(pl_turns *t, pl_round round);
void pl_learn_sizes(pl_turns *t);

/* A variant's plan for the round, and its batch of this number. */
pl_batch_plan pl_plan_in(const pl_turns *t, pl_round round, size_t i);
pl_sample pl_batch_in(const pl_turns *t, pl_round round, uint32_t i, uint32_t index);

/* To ask of an engine whose batches can be of any length. */
double pl_launch_seconds(const pl_turns *t, pl_round round, size_t variant);

#endif
