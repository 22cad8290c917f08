/* Builds a job's solutions and plug-ins, for each version that has its own. */
#ifndef PL_BENCH_JOBS_SOURCES_H
#define PL_BENCH_JOBS_SOURCES_H

#include "bench/jobs/section.h"
#include "bench/plan/planner.h"

typedef struct {
    pl_words files, cflags, compilers, varied, plugins;
    const char *others; /* as in a pl_solutions_request */
} pl_sources;

pl_sources pl_read_sources(const pl_section *section);

/* Adds the solvers as the request says, which needs no words of its own. */
bool pl_add_sources(const pl_sources *sources, pl_solutions_request request,
                    pl_user_solvers *solvers, pl_error *error);

/* They belong to the plan. `function` is NULL for the puzzles, whose solutions are the same in
 * every build of the lab. */
bool pl_build_sources(pl_planner *planner, const pl_sources *sources,
                      pl_function_workload *function, pl_user_solvers *solvers, pl_error *error);

/* Gives the versions of a solution one compiler. If they are the two sides of a gate, also gives
 * partners one name, and builds their layouts. */
bool pl_pair_sources(const pl_planner *planner, pl_user_solvers *solvers, pl_error *error);

/* "twoSum", of "Solution.twoSum". */
const char *pl_bare_function(const pl_user_solver *solver);

#endif
