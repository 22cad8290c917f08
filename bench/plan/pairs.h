/* A gate's plan for the lab's own cases: a case for each pair of solvers, the base first. */
#ifndef PL_BENCH_PLAN_PAIRS_H
#define PL_BENCH_PLAN_PAIRS_H

#include "bench/plan/plan.h"

/* For two builds: finds a mistake in the flags before the time to build them is spent. */
bool pl_check_selection_early(const pl_settings *flags, pl_error *error);

/* Makes a solver's variant that of a side, which it borrows. */
void pl_move_to_side(pl_variant *variant, const pl_side *side);

/* Borrows the sides. With `laid_out`, solutions are built in several layouts. Start from all zeros,
 * and free the plan even if this fails. */
bool pl_plan_pairs(pl_plan *plan, const pl_side sides[PL_SIDES], const pl_settings *flags,
                   const pl_words *filters, bool laid_out, pl_error *error);

#endif
