/* What other tools, comparisons and the history call a row of a saved run. */
#ifndef PL_BENCH_RUNS_NAMES_H
#define PL_BENCH_RUNS_NAMES_H

#include "bench/cases/case.h"
#include "bench/runs/load.h"

pl_benchmark_name pl_name_row(const json_t *row);

#endif
