/* A gate's comparison, read back as the gate gave it, under its --strict and --accept. */
#ifndef PL_BENCH_COMPARE_SAVED_H
#define PL_BENCH_COMPARE_SAVED_H

#include "bench/compare/comparison.h"
#include "bench/runs/load.h"

/* False for any other run, and for a gate that was cut off before its verdicts. */
bool pl_has_saved_comparison(const pl_saved_run *run);

/* Gives the rows alone, as far as people are shown them. Free the comparison even if this fails. */
bool pl_load_comparison(const pl_saved_run *run, pl_comparison *comparison, pl_error *error);

#endif
