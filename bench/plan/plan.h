/* Turns a selection into cases. All bad input is found here, before anything runs. */
#ifndef PL_BENCH_PLAN_PLAN_H
#define PL_BENCH_PLAN_PLAN_H

#include <jansson.h>

#include "bench/plan/selection.h"

/* Decides the defaults: for checking they take in every family, the boundary sizes, the edge and
 * awkward cases and every instruction set, and for printing they are one instance. */
typedef enum { PL_FOR_TIMING, PL_FOR_CHECKING, PL_FOR_PRINTING } pl_purpose;

typedef struct {
    pl_user_solvers user_solvers;
    PL_ARRAY(pl_case) cases;
    json_t *places;               /* from what names a case to its index */
    PL_ARRAY(pl_error) omissions; /* what was selected for a puzzle that cannot take it */
} pl_plan;

/* Free the plan even if this fails. */
bool pl_plan_build(pl_plan *plan, pl_settings *flags, pl_purpose purpose, pl_error *error);

/* Moves a case out, pool and all. From then on a child process sees only cases that were taken, so
 * that starting a worker costs the same however long the plan is. */
pl_case pl_plan_take(pl_plan *plan, size_t index);

void pl_plan_free(pl_plan *plan);

#endif
