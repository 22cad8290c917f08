/* What `bench`, `gate`, `profile` and bisection ask to be planned, whether of puzzles or of
 * programs. */
#ifndef PL_BENCH_PLAN_REQUEST_H
#define PL_BENCH_PLAN_REQUEST_H

#include "bench/build/sides.h"
#include "bench/plan/plan.h"

/* All of it is borrowed. */
typedef struct {
    pl_settings *flags;
    const pl_words *filters;
    const char *const *operands, *const *passed_on; /* for programs; both end at NULL */
    double timeout_seconds;
    pl_side *sides; /* a gate's two, unless they are its operands; or NULL */
    bool gate;
    bool timed;   /* and so worth several layouts */
    bool lenient; /* a revision that does not build, or lacks a program, is skipped */
} pl_plan_request;

/* The first does all the building, and the second the rest, so that a clock can start between them.
 * Start from all zeros but for any `revisions` to race, and free the plan even if they fail. */
bool pl_begin_plan(pl_plan *plan, const pl_plan_request *request, pl_error *error);
bool pl_finish_plan(pl_plan *plan, const pl_plan_request *request, pl_error *error);

#endif
