/* What a kind of job calls while it builds and lists. */
#ifndef PL_BENCH_PLAN_PLANNER_H
#define PL_BENCH_PLAN_PLANNER_H

#include <jansson.h>

#include "bench/plan/plan.h"

typedef struct {
    pl_variant variant;
    const char *benchmark; /* the name that joins it with its other versions; a solver's follows */
    bool lacks_avx512;     /* in its version, which then runs AVX2 */
} pl_listed_variant;

/* A case with the variants of all versions and of all the jobs that name it, before they are
 * joined. */
typedef struct {
    pl_case c;
    PL_ARRAY(pl_listed_variant) variants;
    const char *baseline; /* a variant's name; may be NULL */
    bool baseline_was_named;
    bool has_floor; /* where it is ranked */
    bool explains;  /* as the job does that is now listing its variants */
} pl_listed_case;

typedef struct {
    pl_build_request request;
    pl_build_result result;
} pl_checkout;

struct pl_planner {
    const pl_plan_request *request;
    pl_plan *plan; /* which has the versions */
    pl_jobs jobs;
    PL_ARRAY(pl_listed_case *) listed;
    PL_ARRAY(pl_checkout *) checkouts;
    const pl_differences *differences; /* once one of several revisions is built */
    json_t *places; /* from the columns that name a case to its place in `listed` */
    json_t *claims; /* from the same to whoever claimed them */
};

/* Builds a version's revision, unless the same has been asked before. If it does not build, that is
 * an error unless the plan is lenient. NULL on failure. */
const pl_build_result *pl_build_version(pl_planner *planner, const pl_version *version,
                                        pl_build_request request, pl_error *error);

/* Gives the instances and their pool to the plan. */
pl_instances *pl_adopt_instances(pl_planner *planner, pl_instances instances);

void pl_leave_out(pl_planner *planner, const char *what_and_why);

/* The case that has these columns, which is added if none has yet. `c` needs no more than its
 * engine, columns, title and instances. */
pl_listed_case *pl_list_case(pl_planner *planner, const pl_job *job, pl_case c);

/* Adds none if the case has that name and instruction set in this version already. */
void pl_list_variant(pl_listed_case *listed, const pl_version *version, pl_listed_variant variant);

/* For cases that are never shared. Returns `params`, with the section's name if another `owner` has
 * a case of these columns. */
const char *pl_claim_params(pl_planner *planner, const void *owner, const char *puzzle,
                            const char *family, const char *params, const char *section);

#endif
