/* The first steps, which several commands share. They read the options, so that no later step need.
 */
#ifndef PL_BENCH_COMMANDS_SETUP_H
#define PL_BENCH_COMMANDS_SETUP_H

#include "bench/commands/command.h"
#include "bench/compare/comparison.h"
#include "bench/display/table.h"
#include "bench/jobs/jobs.h"
#include "bench/runs/meta.h"

bool pl_read_format(const pl_invocation *call, pl_format *format, pl_error *error);

/* A comparison without rows or labels, under the rules that the flags give. */
bool pl_read_rules(const pl_invocation *call, pl_comparison *comparison, pl_error *error);

/* Completes a request that has its purpose and its lineup, and makes its jobs. The first `skipped`
 * operands are not programs. */
bool pl_read_request(const pl_invocation *call, size_t skipped, pl_plan_request *request,
                     pl_error *error);

/* Everything but the plan and the shard. */
pl_run_options pl_read_run_options(const pl_invocation *call, const pl_plan_request *request);

/* As pl_make_plan, and tells the user what was left out. The second reads the request too, for a
 * command that has no programs. */
bool pl_plan_aloud(const pl_plan_request *request, pl_plan *plan, pl_error *error);
bool pl_read_plan(const pl_invocation *call, pl_purpose purpose, pl_plan *plan, pl_error *error);

/* Says so once, if the lab was piped data that no command will read. */
void pl_mention_unread_input(const pl_plan_request *request);

/* Fails on the first flag that is not among `options`, which says that it cannot go with `what`. */
bool pl_allow_only(const pl_invocation *call, uint64_t options, const char *what, pl_error *error);

/* Fails if standard output did not take all that it was given. */
bool pl_flush_results(pl_error *error);

#endif
