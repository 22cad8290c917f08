/* Adds to loaded runs what only the puzzles know, so that the report need know none of them. */
#ifndef PL_BENCH_REPORT_PUZZLES_H
#define PL_BENCH_REPORT_PUZZLES_H

#include "bench/runs/load.h"

/* Gives each row of a known puzzle its `state_count`, and adds to `pictures`, by puzzle and family,
 * a small instance of each family in the run. */
bool pl_illustrate(json_t *run, json_t *pictures, pl_error *error);

/* A new object: the names of the built-in solvers, the references aside, by puzzle. */
json_t *pl_solver_catalogue(void);

#endif
