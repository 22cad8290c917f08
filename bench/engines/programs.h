/* What the engines of commands and of Google Benchmark programs share. */
#ifndef PL_BENCH_ENGINES_PROGRAMS_H
#define PL_BENCH_ENGINES_PROGRAMS_H

#include "bench/engines/engine.h"
#include "bench/system/child.h"
#include "bench/system/shell.h"

/* Start from all zeros. */
typedef PL_ARRAY(pl_tool) pl_setups;

/* Each --setup and --cleanup that the variants have is run once. What a setup leaves running, such
 * as a server, stays until the cleanup. */
bool pl_set_up(pl_measurement *m, pl_setups *setups, pl_error *error);
void pl_clean_up(pl_measurement *m, pl_setups *setups);

/* For `begin_round`: moves the variants' programs in memory, as pages.h explains, if they are
 * different files. */
void pl_move_programs(pl_measurement *m);

/* Gives the tool the variant's folder, and the limits. */
void pl_fit_out(const pl_measurement *m, size_t variant, pl_tool *tool, pl_limits limits);

/* Runs the variant's --prepare and then, unless that fails, the tool under the limits. */
bool pl_launch(pl_measurement *m, size_t variant, pl_tool *tool, pl_limits limits, pl_error *error);

/* Gives the variant the status for a tool that ended badly. Returns whether it ended well. */
bool pl_check_ending(pl_measurement *m, size_t variant, const pl_tool *tool);

/* Of a program that had a launcher: whether other threads or processes worked for it at all, and
 * whether they did more than start it. */
bool pl_had_help(const pl_ending *ending);
bool pl_divides_its_work(const pl_ending *ending);

/* The limits under which a whole program, and all that it starts, is counted or profiled. */
pl_limits pl_wrap_program(const pl_wrapper *wrapper);

static inline const pl_program *pl_program_of(const pl_measurement *m, size_t variant) {
    return m->c->variants.items[variant].own;
}

/* The file that it starts. NULL if a shell decides, or for one on the PATH, which is the system's.
 */
const char *pl_own_executable(const pl_program *p);

#endif
