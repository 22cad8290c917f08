/* Runs and series as the JSON that scripts/report reads. */
#ifndef PL_BENCH_REPORT_DATA_H
#define PL_BENCH_REPORT_DATA_H

#include "bench/history/series.h"

/* Adds an object to the array `runs`. It holds
 *
 *   folder, meta, complete   as in a pl_saved_run
 *   rows         an object for each, with the summary's columns, where an empty number is null; its
 *                `raced`, `lost_share` and `counters`; `restart_ns`, the time in each round; and
 *                its puzzle's `state_count`, where that is known
 *   comparison   for a gate that gave verdicts: its `unit` and its pl_digest */
bool pl_add_run_data(json_t *runs, const pl_saved_run *run, pl_error *error);

/* A new array. A series has its name, unit and settings, and `points` with a pl_series_point's
 * figures, `commit`, `subject`, `date` and `tags`. */
json_t *pl_series_data(const pl_series_list *all);

#endif
