/* How the cases of a run share its time. A pure function. */
#ifndef PL_BENCH_MEASURE_TIME_SHARE_H
#define PL_BENCH_MEASURE_TIME_SHARE_H

#include "bench/measure/scheduler.h"

typedef struct {
    double deadline;      /* by pl_now_seconds, or INFINITY */
    double budgets_ahead; /* of the cases that have not begun */
    double spare_seconds; /* that earlier ones did not need */
} pl_time_share;

/* The times and a new seed for the next case, which begins `now`. With `pairs`, a case that
 * overruns leaves the later ones some time; without, it may take all, since the run can be resumed.
 */
pl_schedule pl_share_time(pl_time_share *share, double budget_seconds, size_t pairs, double now);

#endif
