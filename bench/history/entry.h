/* What the writer and the reader of a store share. */
#ifndef PL_BENCH_HISTORY_ENTRY_H
#define PL_BENCH_HISTORY_ENTRY_H

#define PL_HISTORY_FILE "history.json"

/* Raised when a reader of the old file would misread the new. */
#define PL_HISTORY_FORMAT_VERSION 1

#endif
