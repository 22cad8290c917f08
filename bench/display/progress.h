/* Progress on standard error. A terminal gets one line that is redrawn. A log gets a line for each
 * case, or if it is spared one now and then, and more while a long case runs. */
#ifndef PL_BENCH_DISPLAY_PROGRESS_H
#define PL_BENCH_DISPLAY_PROGRESS_H

#include "bench/plan/shard.h"

typedef struct {
    const pl_plan *plan;
    const pl_shard *shard; /* NULL if it goes through all the plan, and not by the clock */
    bool terminal, drawn;
    bool is_sparing; /* of a log, where no results come between its lines */
    size_t current;
    double case_began, last_drawn;

    /* In seconds. The ratio of the last two corrects the guesses for the cases ahead. */
    double guessed_ahead, guessed_so_far, taken_so_far;
} pl_progress;

/* For cases that take no set time. */
pl_progress pl_progress_for(const pl_plan *plan);

/* For a shard's cases from number `first` on, with the time that is left. */
pl_progress pl_timed_progress_for(const pl_plan *plan, const pl_shard *shard, size_t first);

void pl_progress_begin_case(pl_progress *progress, size_t index);

/* A pl_observer. */
void pl_progress_update(void *progress, double seconds_left);

/* Clears the line, so that something else can be printed. */
void pl_progress_end_case(pl_progress *progress);

#endif
