/* The roll call before a merge: whether some folders are all the shards of one run, each once. */
#ifndef PL_BENCH_CLUSTER_SHARD_SET_H
#define PL_BENCH_CLUSTER_SHARD_SET_H

#include <jansson.h>

#include "bench/plan/shard.h"

/* Start from all zeros. */
typedef struct {
    bool has[PL_MOST_SHARDS + 1]; /* by number, from 1 */
} pl_shard_numbers;

typedef struct {
    size_t count;
    char text[6 * PL_MOST_SHARDS];
} pl_shard_list;

/* As both people and Slurm write them: "1,3-5". */
pl_shard_list pl_list_shards(const pl_shard_numbers *set);

typedef struct {
    const char *folder; /* borrowed */
    json_t *meta;
} pl_member;

/* Start from all zeros. */
typedef struct {
    pl_member *shards; /* by number, less one */
    size_t count;
} pl_shard_set;

/* The error names all that is missing, repeated, mismatched or unfinished. Shards are held to the
 * configuration of `submission`, unless it is NULL. Free the set even if this fails. */
bool pl_gather_shards(char *const *folders, size_t count, const pl_member *submission,
                      pl_shard_set *set, pl_error *error);

void pl_shard_set_free(pl_shard_set *set);

/* Whether the folder holds a run that has all its cases. */
bool pl_run_is_complete(const char *folder);

#endif
