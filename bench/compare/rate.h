/* From saved runs to verdicts. */
#ifndef PL_BENCH_COMPARE_RATE_H
#define PL_BENCH_COMPARE_RATE_H

#include "bench/compare/comparison.h"
#include "bench/runs/load.h"

/* A gate's run, whose two sides are paired round by round. */
bool pl_rate_gate(const pl_saved_run *run, pl_comparison *comparison, pl_error *error);

/* Two runs that were measured apart. `drift` is as for pl_unpaired_ratio. Runs of different
 * machines are PL_BAD_INPUT. */
bool pl_rate_runs(const pl_saved_run *base, const pl_saved_run *new, double drift,
                  pl_comparison *comparison, pl_error *error);

#endif
