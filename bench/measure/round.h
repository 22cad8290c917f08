/* One round: starts every variant afresh, lets them take shuffled and mirrored turns, and stops
 * them. docs/method.md has the reasons. */
#ifndef PL_BENCH_MEASURE_ROUND_H
#define PL_BENCH_MEASURE_ROUND_H

#include "bench/measure/turns.h"

/* Adds the round to the samples, unless it fails. */
bool pl_run_round(pl_turns *t, pl_round round, pl_samples *samples, pl_error *error);

#endif
