/* A process that lives for milliseconds may never meet a cost that comes once in many calls, or may
 * meet only its own beginnings. So the usual rounds are checked against long ones. A pure function.
 */
#ifndef PL_BENCH_MEASURE_LONG_ROUNDS_H
#define PL_BENCH_MEASURE_LONG_ROUNDS_H

#include "bench/engines/engine.h"

/* Whether every long round differs from all the usual ones in the same way, for some variant: in
 * its ratio to the baseline, or by far in its own time. */
bool pl_long_rounds_disagree(const pl_measurement *m, const pl_samples *long_samples,
                             size_t long_rounds);

#endif
