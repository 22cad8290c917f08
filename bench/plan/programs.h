/* Plans the cases of users' commands and Google Benchmark programs. */
#ifndef PL_BENCH_PLAN_PROGRAMS_H
#define PL_BENCH_PLAN_PROGRAMS_H

#include "bench/plan/plan.h"

typedef struct {
    const pl_settings *flags;
    const char *const *operands, *const
                                     *passed_on; /* both end at NULL; the second is for programs */
    bool gate;                                   /* the two operands are the sides */
    double timeout_seconds;
} pl_program_request;

/* Start from all zeros, and free the plan even if this fails. */
bool pl_plan_programs(pl_plan *plan, const pl_program_request *request, pl_error *error);

#endif
