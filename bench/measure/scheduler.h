/* Measures one case with any engine: a first run of each variant, and then rounds until it may
 * stop. */
#ifndef PL_BENCH_MEASURE_SCHEDULER_H
#define PL_BENCH_MEASURE_SCHEDULER_H

#include "bench/engines/engine.h"
#include "bench/measure/schedule.h"

/* Opens, fills and closes the measurement; free it even if this fails. A deadline that passes is no
 * failure, and leaves the rounds that were finished. */
bool pl_measure(pl_measurement *m, const pl_schedule *schedule, pl_error *error);

#endif
