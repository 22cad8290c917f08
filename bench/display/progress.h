/* Progress on standard error: one line that is redrawn on a terminal, and a line a case in a log.
 */
#ifndef PL_BENCH_DISPLAY_PROGRESS_H
#define PL_BENCH_DISPLAY_PROGRESS_H

#include "bench/plan/plan.h"

typedef struct {
    const pl_plan *plan;
    bool timed; /* whether cases take their budget, and so the time left can be told */
    bool terminal, drawn;
    size_t current;
    double case_began, last_drawn;
    double seconds_per_work; /* how long a case takes when it outlasts its budget */
} pl_progress;

pl_progress pl_progress_for(const pl_plan *plan, bool timed);

void pl_progress_begin_case(pl_progress *progress, size_t index);

/* A pl_race_observer. */
void pl_progress_update(void *progress, double seconds_left);

/* Clears the line, so that something else can be printed. */
void pl_progress_end_case(pl_progress *progress);

/* A remark on a line of its own. */
void pl_remark(const char *format, ...) PL_PRINTF(1);

#endif
