/* Sets of shard numbers, as both people and Slurm write them: "1,3-5". */
#ifndef PL_BENCH_CLUSTER_NUMBERS_H
#define PL_BENCH_CLUSTER_NUMBERS_H

#include "bench/plan/shard.h"

/* Start from all zeros. */
typedef struct {
    bool has[PL_MOST_SHARDS + 1]; /* by number, from 1 */
} pl_shard_numbers;

typedef struct {
    size_t count;
    char text[6 * PL_MOST_SHARDS];
} pl_shard_list;

pl_shard_list pl_list_shards(const pl_shard_numbers *set);

#endif
