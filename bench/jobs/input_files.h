/* Instances from files. Each is read once, so that it can be a pipe. */
#ifndef PL_BENCH_JOBS_INPUT_FILES_H
#define PL_BENCH_JOBS_INPUT_FILES_H

#include "bench/jobs/selection.h"

typedef PL_ARRAY(const pl_generator *) pl_generators;

/* Both add a set for each file, and the first for each of the `wanted` puzzles in it. */
bool pl_read_puzzle_files(pl_planner *planner, const pl_words *files, const pl_generators *wanted,
                          pl_instance_sets *sets, pl_error *error);
bool pl_read_function_files(pl_planner *planner, const pl_words *files,
                            const pl_function_workload *function, pl_instance_sets *sets,
                            pl_error *error);

bool pl_read_edge_cases(pl_planner *planner, const pl_generator *generator, pl_instance_sets *sets,
                        pl_error *error);

#endif
