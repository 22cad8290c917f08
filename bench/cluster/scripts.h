/* The batch scripts of a submission: one for any shard, and one for the merge. */
#ifndef PL_BENCH_CLUSTER_SCRIPTS_H
#define PL_BENCH_CLUSTER_SCRIPTS_H

#include "bench/runs/folder.h"
#include "bench/system/shell.h"

/* The paths are absolute. */
typedef struct {
    const char *program, *working_folder, *run;
    pl_bindings flags; /* for each shard; a switch has no value */
    uint32_t shards;
} pl_slurm_setup;

/* Both are pl_file_writers for a pl_slurm_setup. */
void pl_write_shard_script(const void *setup, FILE *out);
void pl_write_merge_script(const void *setup, FILE *out);

#endif
