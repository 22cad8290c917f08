/* A user's own function as a workload. */
#ifndef PL_BENCH_WORKLOADS_FUNCTION_H
#define PL_BENCH_WORKLOADS_FUNCTION_H

#include "bench/workloads/workload.h"
#include "generators/problem/problem.h"

typedef struct {
    pl_workload workload;
    pl_problem problem; /* which learns its parameters as its solutions are built */
} pl_function_workload;

/* In the present scope, and still without references. The first function names it, and NULL ends
 * them. */
pl_function_workload *pl_new_function_workload(const char *const *functions, pl_checker checker);

#endif
