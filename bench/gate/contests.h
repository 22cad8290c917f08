/* The ways of measuring two sides. Each fills the comparison with its rows and its method. Free a
 * contest that was made, even if the call that made it fails. */
#ifndef PL_BENCH_GATE_CONTESTS_H
#define PL_BENCH_GATE_CONTESTS_H

#include "bench/build/sides.h"
#include "bench/engines/worker/process.h"
#include "bench/gate/contest.h"

/* The lab's own cases, in workers. Borrows the sides and the flags. */
bool pl_contest_of_solvers(const pl_side sides[PL_SIDES], const pl_settings *flags,
                           pl_limits limits, pl_comparison *comparison, pl_contest **contest,
                           pl_error *error);

/* Other people's programs, which are the comparison's labels. */
typedef struct {
    double budget_seconds;  /* for each benchmark */
    double timeout_seconds; /* for one launch */
    char *const *flags;     /* for Google Benchmark */
    size_t flag_count;
} pl_launches;

bool pl_contest_of_gbench(pl_launches launches, pl_comparison *comparison, pl_contest **contest,
                          pl_error *error);
bool pl_contest_of_commands(pl_launches launches, pl_comparison *comparison, pl_contest **contest,
                            pl_error *error);

#endif
