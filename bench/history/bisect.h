/* Finds the commit behind a slowdown, with the gate. */
#ifndef PL_BENCH_HISTORY_BISECT_H
#define PL_BENCH_HISTORY_BISECT_H

#include "bench/compare/comparison.h"
#include "bench/plan/plan.h"
#include "bench/runs/meta.h"

typedef struct {
    const char *revisions[PL_SIDES]; /* the good and the bad */
    pl_comparison rules;
    pl_plan_request request; /* without versions */
    pl_run_options options;  /* without a plan */
} pl_bisection;

/* Prints the commit, or the few that it lies among where some do not build. */
bool pl_bisect(const pl_bisection *bisection, FILE *out, pl_error *error);

#endif
