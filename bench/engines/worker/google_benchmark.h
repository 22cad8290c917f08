/* Google Benchmark, for C. */
#ifndef PL_BENCH_ENGINES_WORKER_GOOGLE_BENCHMARK_H
#define PL_BENCH_ENGINES_WORKER_GOOGLE_BENCHMARK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pl_gb_state pl_gb_state;

/* The clock runs from the body's first pl_gb_keep_running to the one that returns false. */
typedef void pl_gb_body(pl_gb_state *state, void *context);

/* Whether to do `iterations` more. */
bool pl_gb_keep_running(pl_gb_state *state, uint64_t iterations);

void pl_gb_pause(pl_gb_state *state);
void pl_gb_resume(pl_gb_state *state);

/* Counts only where the time is manual. */
void pl_gb_add_time(pl_gb_state *state, double seconds);

/* Withholds this benchmark's time. The body must then return. */
void pl_gb_fail(pl_gb_state *state, const char *message);

void pl_gb_label(pl_gb_state *state, const char *label);

typedef struct {
    uint64_t real_ns, cpu_ns;
} pl_gb_times;

/* Times one run of the body, printing nothing. Its batches must add up to `iterations` exactly. */
pl_gb_times pl_gb_time(pl_gb_body *body, void *context, uint64_t iterations, bool manual);

/* An ordinary Google Benchmark program is these three in order. The first removes the flags that
 * it knows from the arguments, and on a bad value calls `on_bad_flag`, which must not return. */
void pl_gb_initialize(int *argc, char **argv, void (*on_bad_flag)(void));
void pl_gb_register(const char *name, pl_gb_body *body, void *context);

/* Returns how many benchmarks matched the filter. If `json_written` is not NULL, --benchmark_out
 * must have been given for JSON, and it tells whether all of that file was written. */
size_t pl_gb_run(bool *json_written);

#ifdef __cplusplus
}
#endif

#endif
