/* Instruction counts from callgrind. They repeat exactly on any machine's worst day, and are blind
 * to caches and branches. */
#ifndef PL_BENCH_MEASURE_INSTRUCTIONS_H
#define PL_BENCH_MEASURE_INSTRUCTIONS_H

#include "bench/engines/engine.h"

/* Gives a variant of an open measurement the mean for a call, over its first `instances`. */
bool pl_count_instructions(pl_measurement *m, size_t variant, uint32_t instances, pl_error *error);

#endif
