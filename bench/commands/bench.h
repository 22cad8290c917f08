/* The first step of `bench`, which `submit` takes too, to find mistakes before any job is queued.
 */
#ifndef PL_BENCH_COMMANDS_BENCH_H
#define PL_BENCH_COMMANDS_BENCH_H

#include "bench/commands/command.h"
#include "bench/runs/meta.h"

/* Reads what is to be measured, and how. Free the plan even if this fails. */
bool pl_read_run_options(pl_invocation *call, pl_plan *plan, pl_run_options *options,
                         pl_error *error);

#endif
