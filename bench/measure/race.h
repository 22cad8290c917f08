/* Measures one case: checks each solver, then has their workers take turns on one core, restarting
 * them all many times. docs/method.md has the reasons. */
#ifndef PL_BENCH_MEASURE_RACE_H
#define PL_BENCH_MEASURE_RACE_H

#include "bench/statistics/samples.h"
#include "bench/workers/process.h"

/* The budget gives way before the interval does. */
enum { PL_FEWEST_RESTARTS = 10 };

typedef struct {
    pl_verdict verdict;
    uint64_t memory_bytes, workspace_bytes;
    double states; /* the mean for a solve; NAN if the solver cannot tell */
} pl_entrant;

typedef struct {
    pl_entrant entrants[PL_MOST_CONTESTANTS]; /* in the order of the case's contestants */
    PL_ARRAY(pl_sample) samples;              /* in the order taken, failed solvers' among them */
    uint32_t restarts;
} pl_race;

/* Told between blocks about how long the case still needs. */
typedef void pl_race_observer(void *context, double seconds_left);

/* Needs a prepared case. Free `race->samples.items` even if this fails. */
bool pl_run_race(const pl_case *c, pl_limits limits, pl_race_observer *observe, void *context,
                 pl_race *race, pl_error *error);

#endif
