/* What the files that pair two sides share. */
#ifndef PL_BENCH_PLAN_PAIRER_H
#define PL_BENCH_PLAN_PAIRER_H

#include "bench/plan/catalogue.h"
#include "bench/plan/pairs.h"

typedef struct {
    const pl_side *sides;
    const pl_words *filters, *named; /* the second by --solver */
    pl_plan *plan;
    const pl_case *cases; /* as they were selected, with all their solvers */
    size_t case_count;
    const pl_layout **layouts; /* for each user solver that is laid out; or NULL */
    pl_catalogues catalogues;
} pl_pairer;

/* A side that lacks the solver has none in `of`. Both rows get one name. */
bool pl_add_pair(pl_pairer *m, const pl_case *c, const char *name, const char *solver,
                 const pl_variant of[PL_SIDES], pl_reason unmeasured, pl_error *error);

bool pl_check_common_puzzle(const pl_pairer *m, pl_error *error);
bool pl_lay_out_solutions(pl_pairer *m, pl_error *error);
bool pl_pair_solutions(pl_pairer *m, const pl_case *c, pl_error *error);

bool pl_pair_builds(pl_pairer *m, const pl_case *c, pl_error *error);

/* Puzzles and families that the selection would take in, if this build had them. */
bool pl_list_strangers(pl_pairer *m, pl_error *error);

#endif
