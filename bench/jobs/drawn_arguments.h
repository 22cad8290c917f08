/* Which of a function's arguments the lab draws, and which --set gives. */
#ifndef PL_BENCH_JOBS_DRAWN_ARGUMENTS_H
#define PL_BENCH_JOBS_DRAWN_ARGUMENTS_H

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

bool pl_draws_a_list(const pl_problem *problem);

#endif
