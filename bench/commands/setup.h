/* The first steps, which several commands share. */
#ifndef PL_BENCH_COMMANDS_SETUP_H
#define PL_BENCH_COMMANDS_SETUP_H

#include "bench/commands/command.h"
#include "bench/compare/comparison.h"
#include "bench/display/table.h"
#include "bench/engines/worker/process.h"
#include "bench/plan/plan.h"

bool pl_read_format(const pl_invocation *call, pl_format *format, pl_error *error);

/* The first starts from the defaults, and the second from what `*limits` holds. */
bool pl_read_limits(const pl_invocation *call, pl_limits *limits, pl_error *error);
bool pl_override_limits(const pl_invocation *call, pl_limits *limits, pl_error *error);

/* Moves to the core that --cpu names. Without it, `always` keeps to the present core, which the
 * scheduler has just chosen as the freest. `*cpu` is -1 if the process stays free to move. */
bool pl_choose_core(const pl_invocation *call, bool always, int *cpu, pl_error *error);

/* Builds the plan, and tells the user what was left out. Free the plan even if this fails. */
bool pl_read_plan(pl_invocation *call, pl_purpose purpose, pl_plan *plan, pl_error *error);

/* Whether --metric asks for instructions. */
bool pl_read_metric(const pl_invocation *call, bool *counted, pl_error *error);

/* A comparison without rows or labels, under the rules that the flags give. */
bool pl_read_rules(const pl_invocation *call, pl_comparison *comparison, pl_error *error);

/* Fails on the first flag that is not among `options`, which says that it cannot go with `what`. */
bool pl_allow_only(const pl_invocation *call, uint64_t options, const char *what, pl_error *error);

/* Fails if standard output did not take all that it was given. */
bool pl_flush_results(pl_error *error);

#endif
