/* Reads what Google Benchmark wrote about benchmarks of one name. */
#ifndef PL_BENCH_ENGINES_GBENCH_JSON_H
#define PL_BENCH_ENGINES_GBENCH_JSON_H

#include <jansson.h>
#include <stdio.h>

#include "support/error.h"

/* A new object, or NULL with PL_BAD_INPUT. It takes any JSON, and also what that library writes in
 * its place. `path` is for messages. */
json_t *pl_parse_benchmark_json(const char *path, char *text, pl_error *error);

/* Before 1.9.0 the library divides a real time by the number of threads. */
bool pl_gbench_divides_by_threads(const json_t *root);

/* Of one of the `benchmarks`. The time is so divided, in nanoseconds for an iteration, or NAN. */
double pl_gbench_real_ns(const json_t *run, bool divided_already);
void pl_gbench_add_counters(json_t *run, json_t *counters);
const char *pl_gbench_label(const json_t *run);

/* The times are for one iteration, and hold if there is no cause. */
typedef struct {
    double real_ns, cpu_ns, iterations, threads;
    bool has_only_aggregates; /* and so does not tell its iterations */
    bool has_memory_manager;
    json_t *counters; /* the caller's to free */
    const char *label, *failure, *skip;
} pl_gbench_result;

/* Takes the one after `namesakes` others. What cannot be read is a failure of the result's. Once a
 * program's file has shown that it `divides_by_threads`, that holds for its later ones. */
pl_gbench_result pl_read_gbench_json(const char *path, size_t namesakes, bool *divides_by_threads);

#endif
