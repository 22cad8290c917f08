/* From jobs and versions to cases. All bad input is found here, before anything runs, and nothing
 * changes a plan afterwards. */
#ifndef PL_BENCH_PLAN_PLAN_H
#define PL_BENCH_PLAN_PLAN_H

#include <sched.h>

#include "bench/engines/engine.h"
#include "bench/plan/job.h"

/* Decides the defaults. */
typedef enum {
    PL_FOR_TIMING,
    PL_FOR_STARTUP,   /* a solver is timed as a whole command */
    PL_FOR_PROFILING, /* and for any other use that ranks nothing */
    PL_FOR_CHECKING,  /* every family, boundary size, edge case and instruction set */
    PL_FOR_PRINTING,  /* one instance */
} pl_purpose;

typedef struct {
    pl_jobs jobs;
    pl_versions versions; /* none stands for things as they are */
    pl_lineup lineup;
    pl_purpose purpose;
    pl_metric metric;
    pl_words filters;
    pl_words shared;    /* files that all revisions may use */
    pl_words selectors; /* each must end up in some case */
    pl_words hints;     /* likewise, but one that does not is only mentioned */
    bool lenient;       /* a revision that does not build, or lacks a program, is skipped */

    /* Both begin after the building, and before any of a user's programs is run. */
    const cpu_set_t *cpus;     /* to move to; may be NULL */
    double time_limit_seconds; /* or INFINITY */
} pl_plan_request;

/* Its small parts belong to the scope in which it was made. */
typedef struct {
    PL_ARRAY(pl_case) cases;
    pl_lineup lineup;
    pl_versions versions;
    double deadline; /* by pl_now_seconds, or INFINITY */
    PL_ARRAY(pl_user_solver *) user_solvers;
    PL_ARRAY(pl_instances *) instances; /* each once, though cases may share them */
    pl_build_cache builds;
    pl_texts omissions; /* what was selected, and why it is left out */
} pl_plan;

/* Start from all zeros, and free the plan even if this fails. */
bool pl_make_plan(const pl_plan_request *request, pl_plan *plan, pl_error *error);
void pl_plan_free(pl_plan *plan);

/* On standard error: what was left out or cannot be counted, and which solvers had to be renamed.
 */
void pl_remark_on_plan(const pl_plan *plan);

#endif
