/* What `verify` saves: verify.csv, and the instances that failed as failures.jsonl. */
#ifndef PL_BENCH_RUNS_FINDINGS_H
#define PL_BENCH_RUNS_FINDINGS_H

#include "bench/plan/case.h"
#include "bench/runs/folder.h"
#include "bench/workers/verdict.h"

/* `verdicts` has one for each of the case's contestants. */
bool pl_findings_add(const pl_folder *folder, const pl_case *c, const pl_verdict *verdicts,
                     pl_error *error);

/* With the right answer, ready for --input. */
bool pl_findings_add_failure(const pl_folder *folder, const pl_generator *generator,
                             const pl_instance *instance, pl_error *error);

bool pl_findings_end(const pl_folder *folder, pl_error *error);

#endif
