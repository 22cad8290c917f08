/* The ratio of two sides whose time is a sum of parts, each sampled in pairs. Pure functions. */
#ifndef PL_BENCH_STATISTICS_STRATA_H
#define PL_BENCH_STATISTICS_STRATA_H

#include "bench/statistics/estimates.h"

/* Repeated measures of one part, paired by index. */
typedef struct {
    const double *over, *under;
} pl_stratum;

/* The pairs of one index were measured together. */
typedef struct {
    const pl_stratum *parts;
    size_t count, pairs;
} pl_strata;

/* Each part's ratio is the midmean of its pairs' on a log scale, and weighs as much as the part
 * takes. So outliers are shed within a part, and never among parts. The interval is that of Yuen
 * (1974) for trimmed means, made wider where the parts stray
 * together. Fewer than four pairs give none. `scratch` has room for twice the pairs. */
pl_interval pl_stratified_ratio(pl_strata strata, double confidence, double *scratch);

#endif
