/* Measures one case with any engine: a first run of each variant, and then rounds until it may
 * stop. */
#ifndef PL_BENCH_MEASURE_SCHEDULER_H
#define PL_BENCH_MEASURE_SCHEDULER_H

#include "bench/engines/engine.h"

/* Told between rounds about how long the case still needs. */
typedef void pl_observer(void *context, double seconds_left);

/* Moments are by the engine's clock, and INFINITY for never. */
typedef struct {
    double budget_seconds; /* gives way before the interval does */
    double share_ends; /* a round must fit before this, once there are the fewest that will do */
    double deadline;   /* whatever runs then is killed, and its round is dropped */

    /* In a gate, the rounds stop as soon as the verdict is clear. `pairs` is 0 elsewhere. */
    size_t pairs;
    double threshold;

    bool may_pin; /* to one core, if no variant uses more */
    uint64_t seed;
    pl_observer *observe; /* may be NULL */
    void *context;
} pl_schedule;

/* Opens, fills and closes the measurement; free it even if this fails. A deadline that passes is no
 * failure, and leaves the rounds that were finished. */
bool pl_measure(pl_measurement *m, const pl_schedule *schedule, pl_error *error);

#endif
