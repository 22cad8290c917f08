/* Asks a solver for its answers, without checking them. */
#ifndef PL_BENCH_ENGINES_WORKER_COLLECT_H
#define PL_BENCH_ENGINES_WORKER_COLLECT_H

#include "bench/engines/worker/process.h"

/* In the place of an answer, it keeps the instance from being asked. */
extern char pl_not_wanted[];

/* Each gives each instance's answer that `answers` lacks, in new memory, up to the first that
 * fails. */
bool pl_collect_answers(const pl_pool *pool, const pl_variant *variant, pl_limits limits,
                        char **answers, pl_status *status, pl_error *error);
bool pl_ask_reference(const pl_pool *pool, const pl_reference *reference, double timeout_seconds,
                      char **answers, pl_status *status, pl_error *error);

#endif
