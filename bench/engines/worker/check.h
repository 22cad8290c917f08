/* Right answers, and the check of a solver against them. */
#ifndef PL_BENCH_ENGINES_WORKER_CHECK_H
#define PL_BENCH_ENGINES_WORKER_CHECK_H

#include "bench/engines/worker/process.h"

/* For a user's problem. Asks only the solution of this name, and leaves an instance on which it
 * fails without an answer. */
bool pl_try_to_answer(pl_instances *in, const char *name, pl_error *error);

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

/* Gives each instance's answer that `answers` lacks, in new memory, up to the first that fails. */
bool pl_collect_answers(const pl_pool *pool, const pl_user_solver *solution, pl_limits limits,
                        char **answers, pl_status *status, pl_error *error);

/* Whether anything but the variant itself says that its answers are right. */
bool pl_is_checked(const pl_instances *in, const pl_variant *variant);

/* The status's cause, after the instance that it failed on. */
const char *pl_explain_status(const pl_instances *in, const pl_status *status);

#endif
