/* The check of a solver against the right answers. */
#ifndef PL_BENCH_ENGINES_WORKER_CHECK_H
#define PL_BENCH_ENGINES_WORKER_CHECK_H

#include "bench/engines/worker/process.h"

/* Starts the variant's worker, unless it cannot take every instance: its status is then
 * PL_SKIPPED, with the reason. Stop the process even if this fails. */
bool pl_start_for_whole_pool(pl_process *process, const pl_instances *in, const pl_variant *variant,
                             pl_limits limits, pl_error *error);

/* Has a started worker answer the pool, and gives it the status for its first wrong answer.
 * `action` is PL_ANSWER or PL_ANSWER_POISONED. */
bool pl_check_answers(pl_process *process, const pl_instances *in, uint32_t action, pl_reply *total,
                      pl_error *error);

/* How much of the pool a solution met, where the instances have a patience. Start from all zeros.
 */
typedef struct {
    bool slow;             /* the caller's to set: a call that times out is then passed over */
    uint32_t largest_size; /* that it is still asked; 0 for any */
    size_t passed_over;
} pl_pace;

/* The same in a worker that lives for just this, with garbage in its workspace. A
 * solution may skip single instances. `pace` may be NULL, for all the others. */
bool pl_check_variant(const pl_instances *in, const pl_variant *variant, pl_limits limits,
                      pl_pace *pace, pl_status *status, pl_error *error);

/* The status's cause, after the instance that it failed on. */
const char *pl_explain_status(const pl_instances *in, const pl_status *status);

#endif
