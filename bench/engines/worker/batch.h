/* The timed loop: passes over a slice of a pool, with every answer checked. */
#ifndef PL_BENCH_ENGINES_WORKER_BATCH_H
#define PL_BENCH_ENGINES_WORKER_BATCH_H

#include "bench/engines/worker/driver.h"
#include "bench/engines/worker/subject.h"
#include "bench/workloads/pool.h"

typedef struct {
    const pl_subject *subject;
    const pl_pool_view *pool;
    void *workspace;
    size_t first, count;
    uint64_t passes;                 /* 0 if Google Benchmark decides */
    volatile uint64_t *solves_begun; /* counts up from 1, for whoever watches the time limit */

    /* Set by the first wrong answer, which ends the batch. */
    bool wrong;
    size_t wrong_instance;
    int32_t wrong_answer;
} pl_batch;

/* A pl_gb_body whose context is a pl_batch. An iteration is one solve. Callgrind finds it by this
 * name, in other builds too. */
void pl_run_block(pl_benchmark_state *state, void *context);

/* Calls a solution once on each instance, untimed, for as long as that lets it repeat them later.
 */
void pl_get_ready(pl_batch *batch);

#endif
