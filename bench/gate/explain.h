/* Why a solver became slower: whether it runs more instructions, and where its time went. */
#ifndef PL_BENCH_GATE_EXPLAIN_H
#define PL_BENCH_GATE_EXPLAIN_H

#include "bench/compare/comparison.h"
#include "bench/engines/worker/process.h"
#include "bench/runs/folder.h"

/* Adds to the detail of row `index`, and saves a differential flame graph. Needs a prepared case. A
 * tool that is missing or fails is only mentioned, since the status stands without it. */
bool pl_explain_slowdown(const pl_case *c, const pl_variant variants[PL_SIDES], pl_limits limits,
                         pl_comparison *comparison, size_t index, const pl_folder *folder,
                         pl_error *error);

#endif
