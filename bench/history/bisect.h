/* Finds the commit behind a slowdown, with the gate. */
#ifndef PL_BENCH_HISTORY_BISECT_H
#define PL_BENCH_HISTORY_BISECT_H

#include "bench/compare/comparison.h"
#include "bench/engines/worker/process.h"

typedef struct {
    const char *revisions[PL_SIDES]; /* the good and the bad */
    const pl_settings *flags;
    pl_comparison rules;
    pl_limits limits;
    int cpu;
} pl_bisection;

/* Prints the commit, or the few that it lies among where some do not build. */
bool pl_bisect(const pl_bisection *request, FILE *out, pl_error *error);

#endif
