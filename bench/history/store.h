/* Runs kept as STORE/MACHINE/COMMIT/RUN. Each arrives whole, by one rename, under a name made from
 * its content, and never changes. So many can add at once, and git can merge any two stores. */
#ifndef PL_BENCH_HISTORY_STORE_H
#define PL_BENCH_HISTORY_STORE_H

#include <limits.h>

#include "bench/runs/load.h"

#define PL_DEFAULT_STORE "results/history"
#define PL_HISTORY_FILE "history.json"

/* An empty file, whose name goes on with the place in which the run was added. Being a name, it
 * outlasts a copy, and two stores that have the same run still merge. */
#define PL_ADDED_AT "added-"

/* Likewise a file with the commit's tags, whose name goes on with their hash. Tags can change, so
 * they are no part of the run's own name. */
#define PL_TAGGED "tags-"

/* Raised when a reader of the old file would misread the new. */
#define PL_HISTORY_FORMAT_VERSION 1

/* `revision` may be NULL, for the commit that the run names. Adding a run again changes nothing. */
bool pl_history_add(const char *store, const char *folder, const char *revision,
                    const char **kept_as, pl_error *error);

typedef struct {
    pl_saved_run run;
    pl_commit commit;
    double committed, depth; /* in seconds, and its number of ancestors; NAN if git did not know */
    double added;            /* its place in the order of adding, or 0 */
} pl_kept_run;

typedef PL_ARRAY(pl_kept_run) pl_kept_runs;

/* The oldest commit comes first. A failure leaves nothing to free. */
bool pl_history_load(const char *store, pl_kept_runs *runs, pl_error *error);
void pl_kept_runs_free(pl_kept_runs *runs);

/* Its runs: 0 for a folder that is no store. */
size_t pl_count_history(const char *folder);

#endif
