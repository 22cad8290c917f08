/* The ratio of two sides whose time is a sum of parts, each sampled in pairs. Pure functions. */
#ifndef PL_BENCH_STATISTICS_STRATA_H
#define PL_BENCH_STATISTICS_STRATA_H

#include "bench/statistics/estimates.h"

/* Repeated measures of one part, paired by index. */
typedef struct {
    const double *over, *under;
    size_t count;
} pl_stratum;

/* Each part's ratio is the midmean of its pairs' on a log scale, and weighs as much as the part
 * takes. So outliers are shed within a part, and never among parts. The interval is that of Yuen
 * (1974) for trimmed means, with Welch's degrees of freedom. A part with fewer than four pairs
 * makes its ends infinite. `scratch` has room for the longest part. */
pl_interval pl_stratified_ratio(const pl_stratum *strata, size_t count, double confidence,
                                double *scratch);

#endif
