/* Learns what a function's answer is made of, by watching what the reference gives back. */
#ifndef PL_BENCH_ENGINES_WORKER_LESSON_H
#define PL_BENCH_ENGINES_WORKER_LESSON_H

#include "bench/engines/worker/process.h"

typedef enum { PL_ANSWERS_WILL_BE_CHECKED, PL_ANSWERS_WILL_BE_SHOWN } pl_use_of_answers;

/* Does nothing for a puzzle, or a second time. Where answers will be checked, it is bad input if
 * there are none. */
bool pl_learn_answer_form(const pl_workload *workload, pl_use_of_answers use, pl_error *error);

/* For a reference that failed with this status. Gives false. */
bool pl_fail_reference(const pl_instances *in, const pl_reference *reference,
                       const pl_status *status, pl_error *error);

#endif
