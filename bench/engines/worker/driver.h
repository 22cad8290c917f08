/* Running Google Benchmark within the lab, in place of its `main`. */
#ifndef PL_BENCH_ENGINES_WORKER_DRIVER_H
#define PL_BENCH_ENGINES_WORKER_DRIVER_H

#include "include/puzzlelab_benchmark.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A benchmark with a context. */
typedef void pl_gb_body(pl_benchmark_state *state, void *context);

/* Counts only where the time is manual. */
void pl_gb_add_time(pl_benchmark_state *state, double seconds);

typedef struct {
    uint64_t real_ns, cpu_ns;
} pl_gb_times;

/* Times one run of the body, printing nothing. Its batches must add up to `iterations` exactly.
 * Callgrind finds it by this name, in other builds too. */
pl_gb_times pl_gb_time(pl_gb_body *body, void *context, uint64_t iterations, bool manual);

/* An ordinary Google Benchmark program is these three in order. The first removes the flags that
 * it knows from the arguments, and on a bad value calls `on_bad_flag`, which must not return. */
void pl_gb_initialize(int *argc, char **argv, void (*on_bad_flag)(void));
void pl_gb_add(const char *name, pl_gb_body *body, void *context);

/* Returns how many benchmarks matched the filter. If `json_written` is not NULL, --benchmark_out
 * must have been given for JSON, and it tells whether all of that file was written. */
size_t pl_gb_run(bool *json_written);

#ifdef __cplusplus
}
#endif

#endif
