/* gperftools' profilers, inside a worker into which the driver has preloaded them. */
#ifndef PL_BENCH_ENGINES_WORKER_PROFILER_H
#define PL_BENCH_ENGINES_WORKER_PROFILER_H

#include "bench/engines/worker/batch.h"

/* The variable that names the file to write. */
#define PL_PROFILE_VARIABLE "PUZZLELAB_PROFILE"

/* In a stack, what lies outside this function is the harness. */
#define PL_PROFILE_ANCHOR "pl_profiled_solve"

/* Each returns false if the profiler is not there or cannot write. The first takes whole passes
 * over the batch until it has the samples, and the second takes one. */
bool pl_profile_cpu(pl_batch *batch, uint32_t samples);
bool pl_profile_heap(pl_batch *batch);

#endif
