/* A function's instances from its signature: a set for each family, each size and each combination
 * of
 * --set. */
#ifndef PL_BENCH_JOBS_DRAWN_H
#define PL_BENCH_JOBS_DRAWN_H

#include "bench/jobs/selection.h"

typedef struct {
    pl_choice families;
    pl_words assignments; /* of which some may be another job's */
    pl_words own_assignments;
    bool families_are_own; /* and not the suite's, which may be a puzzle's */
} pl_drawing;

/* Decides what is drawn, from the solutions' signatures, and makes that the problem's arguments. */
bool pl_choose_arguments(const pl_drawing *drawing, const pl_user_solvers *solutions,
                         pl_function_workload *function, pl_error *error);

bool pl_add_drawn(pl_planner *planner, const pl_drawing *drawing, const pl_selection *selection,
                  const pl_function_workload *function, pl_instance_sets *sets, pl_error *error);

#endif
