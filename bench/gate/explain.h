/* Why a solver became slower: whether it runs more instructions, and where its time went. */
#ifndef PL_BENCH_GATE_EXPLAIN_H
#define PL_BENCH_GATE_EXPLAIN_H

#include "bench/compare/comparison.h"
#include "bench/runs/folder.h"
#include "bench/workers/process.h"

/* Adds to the detail of row `index`, and saves a differential flame graph. Needs a prepared case. A
 * tool that is missing or fails is only mentioned, since the verdict stands without it. */
bool pl_explain_slowdown(const pl_case *c, const pl_contestant contestants[PL_SIDES],
                         pl_limits limits, pl_comparison *comparison, size_t index,
                         const pl_folder *folder, pl_error *error);

#endif
