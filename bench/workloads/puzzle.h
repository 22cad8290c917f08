/* The lab's puzzles as workloads. */
#ifndef PL_BENCH_WORKLOADS_PUZZLE_H
#define PL_BENCH_WORKLOADS_PUZZLE_H

#include "bench/workloads/workload.h"

/* For one of pl_catalogue's. It lasts as long as they do. */
const pl_workload *pl_puzzle_workload(const pl_generator *generator);

/* Whether an answer is a whole number, and which. */
bool pl_answer_as_number(const char *answer, int32_t *number);

/* The moves, joined by arrows. */
void pl_print_path(const pl_puzzle *puzzle, const void *instance, const pl_path *path, FILE *out);

#endif
