/* Turns a selection into cases. All bad input is found here, before anything runs. */
#ifndef PL_BENCH_PLAN_PLAN_H
#define PL_BENCH_PLAN_PLAN_H

#include <jansson.h>

#include "bench/build/builds.h"
#include "bench/plan/selection.h"
#include "bench/system/scratch.h"

/* Decides the defaults: for checking they take in every family, the boundary sizes, the edge and
 * awkward cases and every instruction set, and for printing they are one instance. */
typedef enum { PL_FOR_TIMING, PL_FOR_CHECKING, PL_FOR_PRINTING } pl_purpose;

typedef struct {
    pl_user_solvers user_solvers;
    PL_ARRAY(void *) problems; /* users' own */
    PL_ARRAY(pl_case) cases;
    PL_ARRAY(void *) pools; /* each pl_pool once, though cases may share it */
    pl_revisions revisions; /* those that are built, a gate's in the order of its sides */
    pl_build_cache builds;
    PL_ARRAY(struct pl_program_section) sections; /* between building and planning them */
    pl_settings own_flags;        /* where it was not built from the user's as they were */
    pl_scratch input;             /* what commands read, if it came from a pipe */
    json_t *places;               /* from what names a case to its index */
    PL_ARRAY(pl_error) omissions; /* what was selected for a puzzle that cannot take it */
} pl_plan;

/* Of the cases of puzzles and problems. A problem's sources come from each of `revisions`. Start
 * from all zeros, and free the plan even if this fails. */
bool pl_plan_build(pl_plan *plan, pl_settings *flags, pl_purpose purpose, pl_error *error);

void pl_plan_free(pl_plan *plan);

#endif
