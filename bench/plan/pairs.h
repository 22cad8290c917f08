/* Pairs the solvers of two sides on each selected case. */
#ifndef PL_BENCH_PLAN_PAIRS_H
#define PL_BENCH_PLAN_PAIRS_H

#include "bench/plan/catalogue.h"
#include "bench/plan/plan.h"

typedef struct {
    pl_case *c;              /* NULL if it cannot be measured from here */
    pl_variant of[PL_SIDES]; /* without a solver where that side lacks it */
} pl_match;

/* Start from all zeros but for the first two. */
typedef struct {
    const pl_side *sides;
    pl_comparison *comparison;
    const pl_words *named; /* by --solver */
    pl_settings flags;     /* the rest */
    pl_plan plan;
    pl_catalogues catalogues;
    PL_ARRAY(pl_match) matches; /* one for each row of the comparison */
} pl_matches;

/* For two builds: finds a mistake in the flags before the time to build them is spent. */
bool pl_check_selection_early(const pl_settings *flags, pl_error *error);

/* Free them even if this fails. */
bool pl_matches_find(pl_matches *m, const pl_settings *flags, pl_error *error);
void pl_matches_free(pl_matches *m);

#endif
