/* Runs kept as STORE/MACHINE/COMMIT/RUN. Each arrives whole, by one rename, under a name made from
 * its content, and never changes. So jobs can add at once, and git can merge any two stores. */
#ifndef PL_BENCH_HISTORY_STORE_H
#define PL_BENCH_HISTORY_STORE_H

#include <limits.h>

#include "bench/runs/load.h"

#define PL_DEFAULT_STORE "results/history"

/* `revision` may be NULL, for the commit that the run names. Adding a run again changes nothing. */
bool pl_history_add(const char *store, const char *folder, const char *revision,
                    const char **kept_as, pl_error *error);

/* A new array of runs as pl_load_run gives them, the oldest commit first, or NULL. Each has
 * "history" too, with its "commit", "subject" and "date". */
json_t *pl_history_load(const char *store, pl_error *error);

/* Its runs: 0 for a folder that is no store. */
size_t pl_count_history(const char *folder);

#endif
