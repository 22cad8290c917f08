/* The times and terms under which one case is measured. */
#ifndef PL_BENCH_MEASURE_SCHEDULE_H
#define PL_BENCH_MEASURE_SCHEDULE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Told between rounds about how long the case still needs. */
typedef void pl_observer(void *context, double seconds_left);

/* Moments are by the engine's clock, and INFINITY for never. */
typedef struct {
    double budget_seconds; /* gives way before the interval does */
    double spare_seconds;  /* that earlier pairs left, for one that its budget does not decide */
    double share_ends; /* a round must fit before this, once there are the fewest that will do */
    double deadline;   /* whatever runs then is killed, and its round is dropped */

    /* For a gate's pair. */
    size_t pairs;
    double threshold;

    bool may_pin; /* to one core, if no variant uses more */
    uint64_t seed;
    pl_observer *observe; /* may be NULL */
    void *context;
} pl_schedule;

#endif
