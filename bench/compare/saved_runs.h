/* Judges two runs that were measured apart. */
#ifndef PL_BENCH_COMPARE_SAVED_RUNS_H
#define PL_BENCH_COMPARE_SAVED_RUNS_H

#include "bench/compare/comparison.h"
#include "bench/runs/load.h"

/* `drift` is as for pl_unpaired_ratio. Runs of different machines are PL_BAD_INPUT. */
bool pl_compare_runs(json_t *const runs[PL_SIDES], double drift, pl_comparison *comparison,
                     pl_error *error);

#endif
