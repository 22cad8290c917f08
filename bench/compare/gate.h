/* Measures a plan of pairs, saves the run, and rates what was saved. */
#ifndef PL_BENCH_COMPARE_GATE_H
#define PL_BENCH_COMPARE_GATE_H

#include "bench/compare/comparison.h"
#include "bench/runs/meta.h"

/* The run goes into a new folder inside `folder`. The comparison has its labels and rules, and gets
 * its rows. */
bool pl_gate(const pl_run_options *options, const char *folder, pl_comparison *comparison,
             pl_error *error);

#endif
