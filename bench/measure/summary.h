/* From samples to figures. */
#ifndef PL_BENCH_MEASURE_SUMMARY_H
#define PL_BENCH_MEASURE_SUMMARY_H

#include "bench/engines/engine.h"

enum { PL_ANY_LAYOUT = PL_LAYOUTS };

/* One variant's time or memory in each of the first `rounds`, from the layouts that put the code at
 * the same place in a cache line as `layout` does. NAN for a round without such a sample. */
void pl_round_figures(const pl_samples *samples, size_t variant, size_t layout, pl_metric metric,
                      size_t rounds, double *figures);

/* Fills in the results from the samples. A variant without any becomes unmeasured. */
void pl_summarise(pl_measurement *m);

/* Whether two ok variants cannot be told apart. */
bool pl_variants_tie(const pl_measurement *m, size_t a, size_t b);

#endif
