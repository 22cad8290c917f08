/* From a case's rounds to its results. */
#ifndef PL_BENCH_MEASURE_SUMMARY_H
#define PL_BENCH_MEASURE_SUMMARY_H

#include "bench/engines/engine.h"

/* Fills in the results from the samples. A variant without any becomes unmeasured. */
void pl_summarise(pl_measurement *m);

/* By other samples than the measurement's own. NAN if it or the baseline has failed. */
double pl_speedup_in(const pl_measurement *m, const pl_samples *samples, size_t variant);

/* Whether two ok variants cannot be told apart. */
bool pl_variants_tie(const pl_measurement *m, size_t a, size_t b);

#endif
