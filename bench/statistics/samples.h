/* Timed batches, and the step from them to one figure for a round. Pure functions. */
#ifndef PL_BENCH_STATISTICS_SAMPLES_H
#define PL_BENCH_STATISTICS_SAMPLES_H

#include <stddef.h>
#include <stdint.h>

/* One batch: `passes` times over the `count` instances from `first`. A command or another program's
 * benchmark counts as one instance. */
typedef struct {
    uint32_t variant, round, layout, first, count, passes;
    uint64_t real_ns, cpu_ns;
    uint64_t time_ns;      /* whichever of the two counts */
    uint64_t memory_bytes; /* 0 unless memory is what is compared */
} pl_sample;

/* What one variant's samples of one round add up to. Start from all zeros. */
typedef struct {
    double time_ns, calls, memory_bytes;
} pl_round_total;

static inline void pl_add_sample(pl_round_total *total, const pl_sample *sample) {
    total->time_ns += (double)sample->time_ns;
    total->calls += (double)sample->count * sample->passes;
    if ((double)sample->memory_bytes > total->memory_bytes)
        total->memory_bytes = (double)sample->memory_bytes;
}

/* The plain mean: a slow batch may be the program's doing, so none is shed. */
static inline double pl_mean_ns(pl_round_total total) {
    return total.time_ns / total.calls;
}

/* Memory comes in pages, and a ratio needs some. */
static inline double pl_peak_bytes_of(pl_round_total total) {
    return total.memory_bytes > 4096 ? total.memory_bytes : 4096;
}

#endif
