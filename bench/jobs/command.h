/* For a kind of job whose programs come down to commands. */
#ifndef PL_BENCH_JOBS_COMMAND_H
#define PL_BENCH_JOBS_COMMAND_H

#include "bench/jobs/programs.h"

/* A kind's `build` and `list`, for a job that pl_read_programs has read. */
bool pl_build_commands(pl_planner *planner, pl_job *job, pl_error *error);
bool pl_list_commands(pl_planner *planner, const pl_job *job, const pl_version *version,
                      pl_error *error);

#endif
