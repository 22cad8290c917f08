/* Untimed runs under callgrind. Its counts repeat exactly on any machine's worst day. */
#ifndef PL_BENCH_MEASURE_COUNT_H
#define PL_BENCH_MEASURE_COUNT_H

#include "bench/engines/engine.h"

/* What a run is for. Each counts instructions, and the last takes in those of its own tally. */
typedef enum { PL_ONLY_INSTRUCTIONS, PL_WITH_MISSES, PL_WITH_ALLOCATIONS } pl_count_kind;

typedef struct {
    pl_count_kind kind;
    uint32_t instances;   /* the first so many */
    uint32_t warm_passes; /* as in a pl_wrapper */
    double timeout_seconds;
} pl_count_request;

/* Counts one call of a variant of an open measurement. One that the engine cannot count gets the
 * status PL_SKIPPED. One that fails under callgrind is an error, and has its status too. */
bool pl_count_call(pl_measurement *m, size_t variant, pl_count_request request,
                   pl_call_count *count, pl_error *error);

/* Likewise, and gives its result the mean for a call, over its first `instances`. */
bool pl_count_instructions(pl_measurement *m, size_t variant, uint32_t instances, pl_error *error);

#endif
