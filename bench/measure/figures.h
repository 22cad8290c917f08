/* From samples to one figure for each round. A pure function. */
#ifndef PL_BENCH_MEASURE_FIGURES_H
#define PL_BENCH_MEASURE_FIGURES_H

#include "bench/engines/engine.h"

enum { PL_ANY_LAYOUT = PL_LAYOUTS };

/* One variant's time or memory in each of the first `rounds`, from the layouts that put the code at
 * the same place in a cache line as `layout` does. NAN for a round without such a sample. */
void pl_round_figures(const pl_samples *samples, size_t variant, size_t layout, pl_metric metric,
                      size_t rounds, double *figures);

#endif
