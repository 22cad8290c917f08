/* From flags and suites to jobs. Nothing after this reads an option. */
#ifndef PL_BENCH_JOBS_JOBS_H
#define PL_BENCH_JOBS_JOBS_H

#include "bench/jobs/suite.h"
#include "bench/plan/plan.h"

/* What a command was given. */
typedef struct {
    const char *command;
    uint64_t options; /* that it takes */
    const pl_settings *flags;
    pl_suites suites;
    pl_words programs;            /* its operands, as far as they are programs */
    const char *const *passed_on; /* flags for Google Benchmark, ending at NULL */
} pl_job_sources;

/* Adds the jobs, and the words that they must use, to a request that has its purpose, lineup and
 * metric. */
bool pl_read_jobs(const pl_job_sources *sources, pl_plan_request *request, pl_error *error);

/* Overrides the limits by --timeout and --memory. */
bool pl_read_limits(const pl_settings *flags, pl_limits *limits, pl_error *error);

/* Those of a solve, where no flag overrides them. */
pl_limits pl_usual_limits(void);

#endif
