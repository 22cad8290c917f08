/* Chooses the solvers of a case, their instruction sets, and the baseline. */
#ifndef PL_BENCH_PLAN_SOLVERS_H
#define PL_BENCH_PLAN_SOLVERS_H

#include "bench/plan/selection.h"

/* Adds those that the case lacks, perhaps none. When `checking`, the defaults are every instruction
 * set, and only the user solvers if there are any. */
bool pl_enter_solvers(pl_case *c, const pl_selection *selection, bool checking, pl_error *error);

#endif
