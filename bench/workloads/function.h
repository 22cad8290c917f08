/* A user's own function as a workload. */
#ifndef PL_BENCH_WORKLOADS_FUNCTION_H
#define PL_BENCH_WORKLOADS_FUNCTION_H

#include "bench/workloads/answer_form.h"
#include "bench/workloads/instances.h"
#include "generators/problem/problem.h"

/* The form of the answers, and what it is learnt from when the first of them is needed. */
typedef struct {
    pl_answer_form form;
    bool is_learnt;
    PL_ARRAY(pl_instances *) sets;
    PL_ARRAY(pl_reference) teachers; /* the first that gives anything back decides */
} pl_lesson;

typedef struct {
    pl_workload workload;
    pl_problem problem; /* which learns its parameters as its solutions are built */
    pl_lesson *lesson;
} pl_function_workload;

/* NULL for a puzzle. */
const pl_function_workload *pl_function_of(const pl_workload *workload);

/* In the present scope, and still without references. The first function names it, and NULL ends
 * them. */
pl_function_workload *pl_new_function_workload(const char *const *functions, pl_checker checker);

#endif
