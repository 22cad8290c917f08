/* Every rule that can change the verdict of a test. Pure functions. */
#ifndef PL_BENCH_STATISTICS_OVERRIDES_H
#define PL_BENCH_STATISTICS_OVERRIDES_H

#include "bench/statistics/verdict.h"

/* Applies them in the order that docs/method.md shows. The evidence may have no rounds. */
pl_rating pl_override(pl_rating tested, const pl_evidence *evidence);

#endif
