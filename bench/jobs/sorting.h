/* Tells the kind of each section, and which options count in it. The table of kinds is the one
 * place that says which suit which. */
#ifndef PL_BENCH_JOBS_SORTING_H
#define PL_BENCH_JOBS_SORTING_H

#include "bench/jobs/jobs.h"
#include "bench/jobs/section.h"

typedef struct {
    const pl_job_kind *kind;
    pl_section section;
} pl_sorted_section;

typedef PL_ARRAY(pl_sorted_section) pl_sections;

/* Fails on a flag or a key that no section takes. */
bool pl_sort_sections(const pl_job_sources *sources, const pl_plan_request *request,
                      pl_sections *sections, pl_error *error);

#endif
