/* A run: the folder that `bench` fills, a case at a time. */
#ifndef PL_BENCH_RUNS_RUN_H
#define PL_BENCH_RUNS_RUN_H

#include "bench/measure/result.h"
#include "bench/runs/folder.h"
#include "bench/runs/meta.h"

typedef struct {
    pl_folder folder;
    pl_meta meta;
} pl_run;

/* Fill in the caller's part of `run->meta` first. `path` is as for pl_folder_create. */
bool pl_run_begin(pl_run *run, const char *path, pl_error *error);

bool pl_run_add(pl_run *run, const pl_result *result, pl_error *error);

/* Publishes the cases added so far. The run stays marked as incomplete unless that is all of them.
 * Not to be called after a failed write. */
bool pl_run_end(pl_run *run, pl_error *error);

#endif
