/* The one join of versions: from what the jobs listed to the cases that are measured. */
#ifndef PL_BENCH_PLAN_JOIN_H
#define PL_BENCH_PLAN_JOIN_H

#include "bench/plan/planner.h"

/* Adds to the plan a case of its rivals, a case for each name that it has in a gate's two versions,
 * or a case of all its revisions. Filters may leave none. */
void pl_join_versions(const pl_planner *planner, pl_listed_case *listed);

#endif
