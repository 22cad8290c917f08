/* How the cases of a run share its time. A pure function. */
#ifndef PL_BENCH_MEASURE_TIME_SHARE_H
#define PL_BENCH_MEASURE_TIME_SHARE_H

#include "bench/cases/case.h"
#include "bench/measure/schedule.h"

typedef struct {
    double deadline;      /* by pl_now_seconds, or INFINITY */
    double budgets_ahead; /* of the cases that have not begun */
    double spare_seconds; /* that earlier ones did not need */
} pl_time_share;

/* The times and a new seed for the next case, which begins `now`. A pair that overruns leaves the
 * later ones some time. Any other case may take all, since its run can be resumed. */
pl_schedule pl_share_time(pl_time_share *share, double budget_seconds, pl_lineup lineup,
                          double now);

#endif
