/* Right answers, and the check of a solver against them. */
#ifndef PL_BENCH_MEASURE_CHECK_H
#define PL_BENCH_MEASURE_CHECK_H

#include "bench/workers/process.h"

/* Fills the case's pool and gets the reference's answers, outside all limits and timing. */
bool pl_prepare_case(pl_case *c, pl_error *error);

/* Has a started worker answer the whole pool, and gives it the verdict for its first wrong answer.
 * `action` is PL_ANSWER or PL_ANSWER_SOILED. */
bool pl_check_answers(pl_process *process, uint32_t action, pl_reply *reply, pl_error *error);

/* The same in a worker that lives for just this, with garbage in its workspace. */
bool pl_check_contestant(const pl_case *c, const pl_contestant *contestant, pl_limits limits,
                         pl_verdict *verdict, pl_error *error);

/* The verdict's cause, after the instance that it failed on. */
void pl_explain_verdict(const pl_case *c, const pl_verdict *verdict, char text[PL_CASE_TEXT_BYTES]);

#endif
