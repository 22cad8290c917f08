/* Reads the JSON of a Google Benchmark program or of hyperfine as a run. */
#ifndef PL_BENCH_RUNS_IMPORT_H
#define PL_BENCH_RUNS_IMPORT_H

#include <jansson.h>

#include "support/error.h"

/* As pl_load_run. The meta has the tool's name as `imported`. */
json_t *pl_import_run(const char *path, pl_error *error);

#endif
