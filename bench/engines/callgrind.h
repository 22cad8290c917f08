/* Reads what callgrind has counted. Each process leaves files of its own, whatever it does with its
 * descriptors, and a file has a part for each time that callgrind was told to save its counts. */
#ifndef PL_BENCH_ENGINES_CALLGRIND_H
#define PL_BENCH_ENGINES_CALLGRIND_H

#include "support/memory.h"

/* How the names of those files begin. */
#define PL_COUNTS_FILE "counts"

typedef enum {
    PL_INSTRUCTIONS,
    PL_BRANCH_MISSES, /* these two where they were simulated */
    PL_CACHE_MISSES,
    PL_ALLOCATIONS, /* these two where tally/tally.c was preloaded, and otherwise NAN */
    PL_ALLOCATED_BYTES,
    PL_EVENTS
} pl_event;

/* As a counter. */
const char *pl_event_name(pl_event event);

typedef struct {
    double of[PL_EVENTS];
} pl_event_counts;

void pl_add_counts(pl_event_counts *sum, pl_event_counts more);
pl_event_counts pl_divide_counts(pl_event_counts counts, double divisor);

typedef struct {
    const char *ended_by; /* a function of --dump-before, or "" for the end of the process */
    pl_event_counts counts;
} pl_counted_part;

typedef PL_ARRAY(pl_counted_part) pl_counted_file;
typedef PL_ARRAY(pl_counted_file) pl_counted_files;

/* Removes the files from the folder. Code whose source has `left_out` in its path is not counted,
 * though what it calls is. That may be NULL. */
pl_counted_files pl_take_counted_files(const char *folder, const char *left_out);

#endif
