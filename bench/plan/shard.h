/* A share of a plan's cases, for one of several machines. A case is never split, so that its ratios
 * stay paired. */
#ifndef PL_BENCH_PLAN_SHARD_H
#define PL_BENCH_PLAN_SHARD_H

#include "bench/plan/plan.h"

enum { PL_MOST_SHARDS = 10000 };

typedef struct {
    uint32_t index, count;  /* from 1; both 0 for a whole run */
    PL_ARRAY(size_t) cases; /* places in the plan, rising; there may be none */
} pl_shard;

/* Takes "I/N", or NULL for a whole run. */
bool pl_parse_shard(const char *text, pl_shard *shard, pl_error *error);

/* Fills in the cases, so that all the shards should take about as long. */
void pl_deal_shard(const pl_plan *plan, pl_shard *shard);

#endif
