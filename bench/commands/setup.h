/* The first steps, which several commands share. */
#ifndef PL_BENCH_COMMANDS_SETUP_H
#define PL_BENCH_COMMANDS_SETUP_H

#include "bench/commands/command.h"
#include "bench/compare/comparison.h"
#include "bench/display/table.h"
#include "bench/runs/meta.h"
#include "bench/system/machine.h"

bool pl_read_format(const pl_invocation *call, pl_format *format, pl_error *error);

/* The first starts from the defaults, and the second from what `*limits` holds. */
bool pl_read_limits(const pl_invocation *call, pl_limits *limits, pl_error *error);
bool pl_override_limits(const pl_invocation *call, pl_limits *limits, pl_error *error);

/* The cores that --cpu names: none if it is absent or "all". The second also moves to them. */
bool pl_read_cpus(const pl_invocation *call, cpu_set_t *cpus, pl_error *error);
bool pl_move_to_cpus(const pl_invocation *call, pl_error *error);

/* Whether the operands are commands or Google Benchmark programs. */
bool pl_takes_programs(const pl_invocation *call);

/* Fails on a flag that does not suit what is being measured. */
bool pl_check_flags_suit(const pl_invocation *call, pl_error *error);

/* Builds the plan, and tells the user what was left out. Start from all zeros, and free the plan
 * even if this fails. Programs are planned on the cores that --cpu names, as their benchmarks may
 * depend on those. */
bool pl_read_plan(pl_invocation *call, pl_purpose purpose, pl_plan *plan, pl_error *error);
bool pl_read_programs(pl_invocation *call, bool gate, pl_plan *plan, pl_error *error);

/* Everything but the plan and the shard. It starts the clock. */
bool pl_read_run_options(const pl_invocation *call, pl_run_options *options, pl_error *error);

/* Sets the deadline anew, from now, after building. What is left of --time-limit after it is for
 * saving. */
bool pl_start_the_clock(const pl_invocation *call, pl_run_options *options, pl_error *error);

/* Says so once, if the lab was piped data that no command will read. */
void pl_mention_unread_input(const pl_invocation *call);

/* A comparison without rows or labels, under the rules that the flags give. */
bool pl_read_rules(const pl_invocation *call, pl_comparison *comparison, pl_error *error);

/* Fails on the first flag that is not among `options`, which says that it cannot go with `what`. */
bool pl_allow_only(const pl_invocation *call, uint64_t options, const char *what, pl_error *error);

/* Fails if standard output did not take all that it was given. */
bool pl_flush_results(pl_error *error);

#endif
