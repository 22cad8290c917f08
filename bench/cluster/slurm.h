/* Slurm, through batch scripts and its commands sbatch and squeue. */
#ifndef PL_BENCH_CLUSTER_SLURM_H
#define PL_BENCH_CLUSTER_SLURM_H

#include "bench/cluster/shard_set.h"
#include "bench/system/shell.h"

/* The paths are absolute. */
typedef struct {
    const char *program, *working_folder, *run;
    pl_bindings flags; /* for each shard; a switch has no value */
    uint32_t shards;
} pl_slurm_setup;

/* Two pl_file_writers for a pl_slurm_setup: the script for any shard, and that for the merge. */
void pl_write_shard_script(const void *setup, FILE *out);
void pl_write_merge_script(const void *setup, FILE *out);

typedef PL_ARRAY(uint64_t) pl_slurm_ids;

typedef struct {
    const char *name;
    const char *folder, *script, *log; /* the last two are in the first, which is absolute */
    char *const *options;              /* the user's, for sbatch */
    size_t option_count;

    const char *tasks;         /* such as "1,3-5", for an array on exclusive nodes; or NULL */
    const pl_slurm_ids *after; /* Slurm jobs that must end first, however they end; may be NULL */
    bool wait;
} pl_slurm_job;

/* Fails unless sbatch is installed and the user's options leave the Slurm job's shape alone. */
bool pl_check_sbatch(char *const *options, size_t count, pl_error *error);

/* How the Slurm job itself ends is not reported, even if it is waited for. */
bool pl_submit_to_slurm(const pl_slurm_job *slurm_job, uint64_t *id, pl_error *error);

/* Of the arrays in `known`, adds those that still wait or run to `live`, and their tasks
 * to `tasks`. Fails if squeue does. */
bool pl_find_live_tasks(const pl_slurm_ids *known, pl_slurm_ids *live, pl_shard_numbers *tasks,
                        pl_error *error);

#endif
