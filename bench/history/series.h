/* Runs as one series for each benchmark, with its steps. */
#ifndef PL_BENCH_HISTORY_SERIES_H
#define PL_BENCH_HISTORY_SERIES_H

#include "bench/compare/comparison.h"
#include "bench/display/table.h"
#include "bench/runs/load.h"

/* A new array, or NULL. A series has a name, machine, isa, allocator, workload and unit, and
 * `points`, one for each commit, oldest first. A point has a commit, subject and date, its number
 * of runs and their median `value`, the `level` of its stretch, and a `step`, the ratio of that
 * to the level before, where the two differ. Revisions that were raced have series of their own,
 * which name the `measurement`, and whose points have a `low` and a `high`. `rules` gives the
 * metric, threshold and filters. */
json_t *pl_series_of(const json_t *runs, const pl_comparison *rules, pl_error *error);

/* Of all the runs in a store. Finding none is an error. */
json_t *pl_history_series(const char *store, const pl_comparison *rules, pl_error *error);

/* CSV has every point. A table has every step, and each series that has none. */
bool pl_print_series(const json_t *all, pl_format format, FILE *out, pl_error *error);

#endif
