/* Someone else's Google Benchmark program, of version 1.7 to 1.9. */
#ifndef PL_BENCH_ENGINES_GBENCH_PROGRAM_H
#define PL_BENCH_ENGINES_GBENCH_PROGRAM_H

#include "bench/system/child.h"
#include "bench/system/shell.h"

/* The library takes such variables for flags, and stray ones would change what is run. */
extern const char *const pl_gbench_environment[];

/* Start from all zeros. */
typedef struct {
    pl_texts names;          /* one may stand several times */
    pl_texts named_by_cores; /* those that it does not list when it sees only one */
    long idle_waits;
} pl_gbench_listing;

/* `label` is for messages. A program that lists nothing is PL_BAD_INPUT. */
bool pl_list_benchmarks(const char *const *words, const char *folder, const char *label,
                        double timeout_seconds, pl_gbench_listing *listing, pl_error *error);

/* The first part between slashes that is a number, or "". */
const char *pl_size_in_benchmark(const char *name);

#endif
