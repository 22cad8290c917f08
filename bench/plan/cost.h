/* How long a case should take, guessed before it has run. */
#ifndef PL_BENCH_PLAN_COST_H
#define PL_BENCH_PLAN_COST_H

#include "bench/cases/case.h"

/* Its budget, or its fewest rounds if they take longer, and making and checking its pool. This
 * follows from the case alone, in whole numbers, so that every machine deals the same shards. */
uint64_t pl_case_microseconds(const pl_case *c);

static inline double pl_case_seconds(const pl_case *c) {
    return (double)pl_case_microseconds(c) / 1e6;
}

#endif
