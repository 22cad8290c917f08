/* What the writer and the reader of a store share. */
#ifndef PL_BENCH_HISTORY_LAYOUT_H
#define PL_BENCH_HISTORY_LAYOUT_H

#define PL_HISTORY_FILE "history.json"

/* An empty file, whose name goes on with the place in which the run was added. Being a name, it
 * outlasts a copy, and two stores that have the same run still merge. */
#define PL_ADDED_AT "added-"

/* Raised when a reader of the old file would misread the new. */
#define PL_HISTORY_FORMAT_VERSION 1

#endif
