/* The first steps, which several commands share. */
#ifndef PL_BENCH_COMMANDS_SETUP_H
#define PL_BENCH_COMMANDS_SETUP_H

#include "bench/commands/command.h"
#include "bench/compare/comparison.h"
#include "bench/display/table.h"
#include "bench/plan/request.h"
#include "bench/runs/meta.h"
#include "bench/system/machine.h"

bool pl_read_format(const pl_invocation *call, pl_format *format, pl_error *error);

/* The first starts from the defaults, and the second from what `*limits` holds. */
bool pl_read_limits(const pl_invocation *call, pl_limits *limits, pl_error *error);
bool pl_override_limits(const pl_invocation *call, pl_limits *limits, pl_error *error);

/* The cores that --cpu names: none if it is absent or "all". The second also moves to them. */
bool pl_read_cpus(const pl_invocation *call, cpu_set_t *cpus, pl_error *error);
bool pl_move_to_cpus(const pl_invocation *call, pl_error *error);

/* Fails on a flag that does not suit what is being measured. */
bool pl_check_flags_suit(const pl_invocation *call, pl_error *error);

/* Each builds the plan, and tells the user what was left out. Start from all zeros, and free the
 * plan even if this fails. */
bool pl_read_plan(pl_invocation *call, pl_purpose purpose, pl_plan *plan, pl_error *error);

/* Also of programs and revisions. After building it moves to the cores of --cpu, on which a
 * program's benchmarks may depend, and starts the clock of `options`, which may be NULL. */
bool pl_read_timing_plan(pl_invocation *call, const pl_plan_request *request,
                         pl_run_options *options, pl_plan *plan, pl_error *error);

/* The first `skipped` operands are not programs. */
bool pl_read_request(pl_invocation *call, size_t skipped, pl_plan_request *request,
                     pl_error *error);

/* Everything but the plan and the shard. It starts the clock. */
bool pl_read_run_options(const pl_invocation *call, pl_run_options *options, pl_error *error);

/* Says so once, if the lab was piped data that no command will read. */
void pl_mention_unread_input(const pl_invocation *call);

/* A comparison without rows or labels, under the rules that the flags give. */
bool pl_read_rules(const pl_invocation *call, pl_comparison *comparison, pl_error *error);

/* Fails on the first flag that is not among `options`, which says that it cannot go with `what`. */
bool pl_allow_only(const pl_invocation *call, uint64_t options, const char *what, pl_error *error);

/* Fails if standard output did not take all that it was given. */
bool pl_flush_results(pl_error *error);

#endif
