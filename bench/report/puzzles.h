/* What only the puzzles know of a run, so that the report need know none of them. */
#ifndef PL_BENCH_REPORT_PUZZLES_H
#define PL_BENCH_REPORT_PUZZLES_H

#include "bench/runs/load.h"

/* Returns whether the number of states of the row's instances is known. */
bool pl_count_states(const pl_row *row, uint64_t *states);

/* Adds to `pictures`, by puzzle and family, a small instance of each family in the run. */
bool pl_illustrate(const pl_saved_run *run, json_t *pictures, pl_error *error);

/* A new object: the names of the built-in solvers, the references aside, by puzzle. */
json_t *pl_solver_catalogue(void);

#endif
