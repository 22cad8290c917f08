/* The table of kinds of job, and the flags and keys that follow from it. */
#ifndef PL_BENCH_JOBS_KINDS_H
#define PL_BENCH_JOBS_KINDS_H

#include "bench/options/settings.h"
#include "bench/plan/job.h"

/* Ends at NULL. The first is for a section that names no other. */
extern const pl_job_kind *const pl_job_kinds[];

/* An option as it is typed. PL_OPTION_PROGRAM has one for each kind that runs programs. */
typedef struct {
    pl_option option;
    pl_option_info info;
    const pl_job_kind *kind; /* for that option */
} pl_key;

typedef PL_ARRAY(pl_key) pl_keys;

pl_keys pl_keys_among(uint64_t options);

#endif
