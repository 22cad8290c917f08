/* Which of an instance's values goes to which of a function's parameters. */
#ifndef PL_BENCH_BUILD_FIT_H
#define PL_BENCH_BUILD_FIT_H

#include "bench/build/prototype.h"
#include "generators/problem/problem.h"

/* Each gives NULL, or else why the function cannot take such an instance. The first is for one that
 * was read, which is a JSON list, and the second for those that were drawn for the problem. */
const char *pl_fit_instance(const pl_prototype *p, const char *instance, pl_passings *passings);
const char *pl_fit_drawn(const pl_prototype *p, const pl_problem *problem, pl_passings *passings);

#endif
