/* Why a solver became slower: whether it runs more instructions, and where its time went. */
#ifndef PL_BENCH_COMPARE_EXPLAIN_H
#define PL_BENCH_COMPARE_EXPLAIN_H

#include "bench/compare/comparison.h"
#include "bench/runs/folder.h"
#include "bench/runs/meta.h"

/* Adds to the detail of each slower solver's row, and saves a differential flame graph. A tool that
 * is missing, fails or runs out of time is only mentioned, since the verdict stands without it. */
bool pl_explain_slowdowns(const pl_run_options *options, pl_comparison *comparison,
                          const pl_folder *folder, pl_error *error);

#endif
