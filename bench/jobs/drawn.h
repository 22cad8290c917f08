/* A function's instances from its signature: a set for each family, each size and each combination
 * of --set. */
#ifndef PL_BENCH_JOBS_DRAWN_H
#define PL_BENCH_JOBS_DRAWN_H

#include "bench/jobs/drawn_arguments.h"

bool pl_add_drawn(pl_planner *planner, const pl_drawing *drawing, const pl_selection *selection,
                  const pl_function_workload *function, pl_instance_sets *sets, pl_error *error);

#endif
