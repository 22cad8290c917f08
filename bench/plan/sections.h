/* Users' commands and Google Benchmark programs, as the flags or the sections of suites give them.
 */
#ifndef PL_BENCH_PLAN_SECTIONS_H
#define PL_BENCH_PLAN_SECTIONS_H

#include "bench/plan/request.h"

/* Its words are borrowed or the plan's. */
typedef struct pl_program_section {
    const char *name;      /* "" outside a suite */
    const pl_word *source; /* for errors: where a suite gives its program; or NULL */
    pl_settings flags;     /* with all that it takes from the suite's head and the command line */
    const char *const *operands;   /* ends at NULL */
    const pl_build_result *builds; /* one for each of the plan's revisions */
} pl_program_section;

/* The two steps of a request for programs. */
bool pl_build_sections(pl_plan *plan, const pl_plan_request *request, pl_error *error);
bool pl_plan_sections(pl_plan *plan, const pl_plan_request *request, pl_error *error);

#endif
