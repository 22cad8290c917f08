/* Reads what Google Benchmark wrote about benchmarks of one name. */
#ifndef PL_BENCH_ENGINES_GBENCH_JSON_H
#define PL_BENCH_ENGINES_GBENCH_JSON_H

#include <jansson.h>
#include <stdio.h>

#include "generators/support/error.h"

enum { PL_MOST_GBENCH_JSON_MIB = 16 };

/* The times are for one iteration, and hold if there is no cause. */
typedef struct {
    double real_ns, cpu_ns, iterations;
    json_t *counters; /* the caller's to free */
    char failure[384], skip[256];
} pl_gbench_entry;

/* Takes the one after `namesakes` others. What cannot be read is a failure of the entry's. */
bool pl_read_gbench_json(FILE *file, size_t namesakes, pl_gbench_entry *entry, pl_error *error);

#endif
