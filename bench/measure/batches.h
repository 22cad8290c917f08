/* Which instances a variant takes in each batch, in which layout and in which turn. Pure functions.
 */
#ifndef PL_BENCH_MEASURE_BATCHES_H
#define PL_BENCH_MEASURE_BATCHES_H

#include <stdbool.h>

#include "bench/statistics/samples.h"

/* A slow variant takes the pool in slices, and a fast one in whole passes. */
typedef struct {
    uint32_t instances;
    uint32_t slices, passes; /* one of the two is 1 */
    uint32_t layouts;        /* that take the batches in turn */
    uint32_t fewest_batches; /* that give each instance, and each layout, an equal part */
} pl_batch_plan;

/* `passes_in_a_batch` is how many would fill one, and may be a fraction. */
pl_batch_plan pl_plan_batches(uint32_t instances, double passes_in_a_batch, uint32_t layouts);

/* The nearest number of batches that the plan allows in a round. */
uint32_t pl_batches_near(const pl_batch_plan *plan, double wanted);

/* Batch number `index` of a round. Its layout counts from 0, and moves on with `shift`. */
pl_sample pl_batch_at(const pl_batch_plan *plan, uint32_t index, uint32_t shift);

/* Spreads a variant's batches evenly over the turns, so that all span the same stretch of time. */
bool pl_takes_turn(uint32_t batches, uint32_t turns, uint32_t turn);

#endif
