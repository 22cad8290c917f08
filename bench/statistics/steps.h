/* Where a noisy series changes level. A pure function. */
#ifndef PL_BENCH_STATISTICS_STEPS_H
#define PL_BENCH_STATISTICS_STEPS_H

#include <stddef.h>

/* The default for finding a change among commits that take turns, where nothing fails for it. */
#define PL_THRESHOLD_AMONG_COMMITS 0.01

enum { PL_STEP_SCRATCH = 4 };

/* Gives each of the positive values the level of its stretch, which is that stretch's median.
 * Neighbouring levels differ by more than the share `threshold`, and by more than the noise
 * explains. A lone stray value makes no step. The method is optimal partitioning (Jackson and
 * others, 2005) of the logarithms, after a running median of three. Values that were measured in
 * turns have a known standard `error`, of their logarithms, and then even one can make a step;
 * otherwise it is 0. `scratch` has room for PL_STEP_SCRATCH * (count + 1). */
void pl_find_levels(const double *values, size_t count, double error, double threshold,
                    double *levels, double *scratch);

#endif
