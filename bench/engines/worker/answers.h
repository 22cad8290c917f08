/* Takes a worker's answers, whichever way they came, and checks or collects them. */
#ifndef PL_BENCH_ENGINES_WORKER_ANSWERS_H
#define PL_BENCH_ENGINES_WORKER_ANSWERS_H

#include "bench/engines/status.h"
#include "bench/system/scratch.h"
#include "bench/workloads/pool.h"

typedef struct {
    const pl_pool *pool;
    pl_status *status; /* set for the first wrong answer */
    /* unless NULL, each instance's goes here, in new memory, and is not checked */
    char **collected;
    const pl_user_solver *from; /* may be NULL */
} pl_answer_sink;

/* A solver's, which is a number. */
bool pl_take_number(pl_answer_sink sink, size_t instance, int32_t answer, pl_error *error);

/* A solution's: reads and clears its file. If it gave up, that is its status, whose instance is
 * left as it was. */
bool pl_take_answer_file(pl_answer_sink sink, pl_scratch *file, pl_error *error);

#endif
