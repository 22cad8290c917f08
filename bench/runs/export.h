/* A loaded run in the formats that other tools read. */
#ifndef PL_BENCH_RUNS_EXPORT_H
#define PL_BENCH_RUNS_EXPORT_H

#include "bench/runs/load.h"

/* Returns a new document of the ok rows, or NULL with an error. */
json_t *pl_export(const pl_saved_run *run, const char *format, pl_error *error);

#endif
