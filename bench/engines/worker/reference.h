/* The right answers to a pool. */
#ifndef PL_BENCH_ENGINES_WORKER_REFERENCE_H
#define PL_BENCH_ENGINES_WORKER_REFERENCE_H

#include "bench/engines/worker/collect.h"

/* Fills the pool and gets its answers, unless it has them, outside all timing. */
bool pl_prepare_instances(pl_instances *in, pl_error *error);

/* For shrinking: leaves an instance on which this reference fails without an answer. */
bool pl_try_to_answer(pl_pool *pool, const pl_reference *reference, pl_error *error);

/* Whether all were drawn, and have one answer that a function without a body could give. */
bool pl_answers_tell_nothing(const pl_instances *in);

/* Whether anything but the variant itself says that its answers are right. */
bool pl_is_checked(const pl_instances *in, const pl_variant *variant);

#endif
