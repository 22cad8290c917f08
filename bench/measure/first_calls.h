/* Code that writes lasting state has two times: a first call's, and a later one's. The rounds time
 * later calls, and on a few instances also what a first call takes beyond a repeated one. Pure
 * functions of a measurement's samples. */
#ifndef PL_BENCH_MEASURE_FIRST_CALLS_H
#define PL_BENCH_MEASURE_FIRST_CALLS_H

#include "bench/engines/engine.h"

static inline bool pl_times_first_calls(const pl_measurement *m, size_t variant) {
    return m->metric == PL_TIME_METRIC && pl_is_running(m, variant) &&
           m->results[variant].writes_state;
}

/* Whether it writes lasting state, and its two times are not shown to be one. */
bool pl_may_remember(const pl_measurement *m, size_t variant);

/* Its time in each round: a first call's if it may remember, since a later one may not be the work.
 */
void pl_work_figures(const pl_measurement *m, size_t variant, double *ns);

/* Of those figures. NAN unless one of the two may remember. */
pl_interval pl_first_call_ratio(const pl_measurement *m, size_t over, size_t under);

#endif
