/* Right answers, and the check of a solver against them. */
#ifndef PL_BENCH_MEASURE_CHECK_H
#define PL_BENCH_MEASURE_CHECK_H

#include "bench/workers/process.h"

/* Fills the case's pool and gets the reference's answers, outside all limits and timing. */
bool pl_prepare_case(pl_case *c, pl_error *error);

/* Starts the contestant's worker, unless it cannot take every instance: its verdict is then
 * PL_SKIPPED, with the reason. Stop the process even if this fails. */
bool pl_start_for_whole_pool(pl_process *process, const pl_case *c, const pl_contestant *contestant,
                             pl_limits limits, pl_error *error);

/* Has a started worker answer the pool, and gives it the verdict for its first wrong answer.
 * `action` is PL_ANSWER or PL_ANSWER_SOILED. */
bool pl_check_answers(pl_process *process, const pl_case *c, uint32_t action, pl_reply *total,
                      pl_error *error);

/* The same in a worker that lives for just this, with garbage in its workspace. A
 * solution is excused from single instances. */
bool pl_check_contestant(const pl_case *c, const pl_contestant *contestant, pl_limits limits,
                         pl_verdict *verdict, pl_error *error);

/* The verdict's cause, after the instance that it failed on. */
void pl_explain_verdict(const pl_case *c, const pl_verdict *verdict, char text[PL_CASE_TEXT_BYTES]);

#endif
