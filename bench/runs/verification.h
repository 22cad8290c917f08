/* What `verify` saves: verify.csv, and the instances that failed as failures.jsonl. */
#ifndef PL_BENCH_RUNS_VERIFICATION_H
#define PL_BENCH_RUNS_VERIFICATION_H

#include "bench/measure/shrink.h"
#include "bench/runs/folder.h"

/* `statuses` has one for each of the case's variants. */
bool pl_verification_add(const pl_folder *folder, const pl_case *c, const pl_status *statuses,
                         pl_error *error);

/* With the right answer, ready for --input. */
bool pl_verification_add_failure(const pl_folder *folder, const pl_pool *pool,
                                 const pl_counterexample *found, pl_error *error);

bool pl_verification_end(const pl_folder *folder, pl_error *error);

#endif
