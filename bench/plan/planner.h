/* What the files that build a plan share. */
#ifndef PL_BENCH_PLAN_PLANNER_H
#define PL_BENCH_PLAN_PLANNER_H

#include "bench/plan/plan.h"

typedef struct {
    pl_plan *plan;
    pl_purpose purpose;
    pl_selection selection;
    pl_error *error;
    pl_function_workload *problem; /* the selection's, or NULL for the puzzles */
    const char *section;           /* its name */
} pl_planner;

bool pl_planner_wants(const pl_planner *planner, const pl_generator *generator);

/* Adds a case whose instances are described, unless the flags narrow it away or no solver is
 * selected for it. Takes its pool either way. */
bool pl_planner_add(pl_planner *planner, pl_instances *in);

/* Leaves either as it is if the selection does not give it. */
bool pl_planner_read_count_and_seed(const pl_planner *planner, uint64_t *count, uint64_t *seed);

/* Sets the planner's `problem`, and builds its solutions if no earlier selection has. */
bool pl_find_problem(pl_planner *planner);
/* Where a command that a suite gives runs; NULL for the current folder. */
const char *pl_folder_for(const pl_words *command);

void pl_choose_references(pl_plan *plan);

bool pl_plan_generated(pl_planner *planner);
bool pl_plan_families(pl_planner *planner, const pl_generator *generator);
bool pl_plan_awkward(pl_planner *planner, const pl_generator *generator);

/* A case for each puzzle in the file. `text`, if not NULL, is a puzzle's edge cases. */
bool pl_plan_file(pl_planner *planner, const char *path, const char *text);

#endif
