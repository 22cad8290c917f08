/* Under --ignore-failure any ending is timed, but a side that ends otherwise than the other has not
 * done the same work. */
#ifndef PL_BENCH_ENGINES_COMMAND_ENDINGS_H
#define PL_BENCH_ENGINES_COMMAND_ENDINGS_H

#include "bench/engines/engine.h"

/* The ways in which one side has ended. Start from all zeros. */
typedef struct {
    bool has_run;
    int first_wait_status;
    bool seen[256]; /* by exit status as a shell gives it, since hyperfine tells no more */
} pl_endings;

void pl_note_ending(pl_endings *endings, int wait_status);

/* Fails the side that has ended in a way of its own. */
void pl_compare_endings(const pl_endings endings[PL_SIDES], pl_result results[PL_SIDES]);

#endif
