/* One round: starts every variant afresh, lets them take shuffled and mirrored turns, and stops
 * them. docs/method.md has the reasons. */
#ifndef PL_BENCH_MEASURE_ROUND_H
#define PL_BENCH_MEASURE_ROUND_H

#include "bench/engines/engine.h"
#include "bench/measure/batches.h"

/* How one variant takes part. */
typedef struct {
    pl_batch_plan plan;
    size_t twin; /* the first variant of about its speed, whose batches it copies */
    double batch_seconds,
        launches;            /* on the wall; a mean over the launches, if each batch is one */
    uint32_t batches, taken; /* in this round */
    double seconds, calls;   /* on the wall so far, a batch that was cut off included */
} pl_part;

/* Start from all zeros but for `m` and `random`. */
typedef struct {
    pl_measurement *m;
    pl_random random;
    pl_part *parts;
    uint32_t *order;
    bool first_meetings; /* whether a process must meet no instance twice */
    size_t running_now;  /* the variant that the engine was last asked to run */
} pl_turns;

/* After the first runs. */
void pl_plan_turns(pl_turns *t);

typedef struct {
    uint32_t number;
    double seconds; /* for all the variants together */
    /* Or 0. Those that keep state share this much instead, each in one layout and one process. */
    double long_seconds;
} pl_round;

/* Adds the round's samples, or if it fails none. */
bool pl_run_round(pl_turns *t, pl_round round, pl_samples *samples, pl_error *error);

#endif
