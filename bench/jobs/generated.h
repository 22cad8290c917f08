/* A function's instances from --generate: a set for each size and each combination of --set. */
#ifndef PL_BENCH_JOBS_GENERATED_H
#define PL_BENCH_JOBS_GENERATED_H

#include "bench/jobs/selection.h"

typedef struct {
    const pl_word *command;
    pl_words parameters;
    const char
        *section; /* as a parameter of its sets, if the command is that section's own; else "" */
} pl_generator_command;

bool pl_add_generated(pl_planner *planner, const pl_generator_command *generator,
                      const pl_selection *selection, const pl_function_workload *function,
                      pl_instance_sets *sets, pl_error *error);

#endif
