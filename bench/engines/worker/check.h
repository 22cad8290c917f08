/* Right answers, and the check of a solver against them. */
#ifndef PL_BENCH_ENGINES_WORKER_CHECK_H
#define PL_BENCH_ENGINES_WORKER_CHECK_H

#include "bench/engines/worker/process.h"

/* Fills the pool and gets the reference's answers, unless it has them, outside all limits and
 * timing. */
bool pl_prepare_instances(pl_instances *in, pl_error *error);

/* Starts the variant's worker, unless it cannot take every instance: its status is then
 * PL_SKIPPED, with the reason. Stop the process even if this fails. */
bool pl_start_for_whole_pool(pl_process *process, const pl_instances *in, const pl_variant *variant,
                             pl_limits limits, pl_error *error);

/* Has a started worker answer the pool, and gives it the status for its first wrong answer.
 * `action` is PL_ANSWER or PL_ANSWER_POISONED. */
bool pl_check_answers(pl_process *process, const pl_instances *in, uint32_t action, pl_reply *total,
                      pl_error *error);

/* The same in a worker that lives for just this, with garbage in its workspace. A
 * solution may skip single instances. */
bool pl_check_variant(const pl_instances *in, const pl_variant *variant, pl_limits limits,
                      pl_status *status, pl_error *error);

/* The status's cause, after the instance that it failed on. */
void pl_explain_status(const pl_instances *in, const pl_status *status,
                       char text[PL_CASE_TEXT_BYTES]);

#endif
