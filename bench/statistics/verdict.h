/* From an interval to a verdict, and from paired rounds to both. Pure functions. */
#ifndef PL_BENCH_STATISTICS_VERDICT_H
#define PL_BENCH_STATISTICS_VERDICT_H

#include <stdbool.h>

#include "bench/statistics/estimates.h"

/* In the order in which people want to hear of them. */
typedef enum {
    PL_FAILED,
    PL_SLOWER,
    PL_INCONCLUSIVE,
    PL_CHANGED,
    PL_REMOVED,
    PL_ADDED,
    PL_FASTER,
    PL_SAME,
    PL_VERDICTS
} pl_verdict;

const char *pl_verdict_name(pl_verdict verdict);

/* A change needs an interval that excludes none, and a size past the threshold, which is a share.
 * `same` needs the whole interval within the threshold. */
pl_verdict pl_verdict_of_ratio(pl_interval ratio, double threshold);

static inline bool pl_is_change(pl_verdict verdict) {
    return verdict == PL_SLOWER || verdict == PL_FASTER;
}

/* Each side's figure in each round. */
typedef struct {
    const double *base, *new;
    size_t count;
    bool laid_out; /* odd and even rounds have their own sets of layouts */
} pl_rounds;

/* For one of `pairs` that are rated together, once its rounds have ended. */
pl_verdict pl_verdict_of_rounds(pl_rounds rounds, double threshold, size_t pairs,
                                pl_interval *ratio);

/* The same while they go on. It asks for more, so what it decides, the last look decides too. */
pl_verdict pl_look_early(pl_rounds rounds, double threshold, size_t pairs);

/* With fewer, no change can be shown, however large. */
size_t pl_rounds_for_a_change(size_t pairs);

#endif
