/* A puzzle's generated instances: every selected family, size and set of parameters. */
#ifndef PL_BENCH_JOBS_FAMILIES_H
#define PL_BENCH_JOBS_FAMILIES_H

#include "bench/jobs/input_files.h"

typedef struct {
    pl_planner *planner;
    const pl_selection *selection;
    const pl_words *families, *parameters;
    pl_generators selected; /* all the job's puzzles, of which another may take a size */
    bool takes_everything;  /* that it does not name, as `verify` does without a suite */
    bool has_user_solvers;
    pl_instance_sets *sets;
} pl_family_request;

bool pl_add_families(const pl_family_request *request, const pl_generator *generator,
                     pl_error *error);

#endif
