#include "bench/engines/gbench/counts.h"

#include <math.h>

#define STATE "benchmark::State::"
#define BEFORE "--dump-before=" STATE

const char *const pl_gbench_counter_flags[] = {"--trace-children=yes",
                                               "--combine-dumps=yes",
                                               BEFORE "StartKeepRunning()",
                                               BEFORE "FinishKeepRunning()",
                                               BEFORE "PauseTiming()",
                                               BEFORE "ResumeTiming()",
                                               NULL};

/* Each part names the call that ended it. All threads start before any finishes, and while one
 * pauses the others work on. */
static pl_event_counts last_trial_in(const pl_counted_file *file, bool may_end_with_extra) {
    size_t threads = 0;
    pl_event_counts sum = {0}, trial = {0}, trial_before = {0};
    bool paused = false, finished = false;
    for (const pl_counted_part *part = file->items; part < file->items + file->count; part++) {
        if (!paused || threads > 1) pl_add_counts(&sum, part->counts);
        if (strcmp(part->ended_by, STATE "StartKeepRunning()") == 0) {
            if (finished) trial_before = trial;
            threads = finished ? 1 : threads + 1;
            sum = (pl_event_counts){0};
            finished = false;
        } else if (strcmp(part->ended_by, STATE "FinishKeepRunning()") == 0 && threads > 0) {
            trial = sum;
            finished = true;
        }
        paused = strcmp(part->ended_by, STATE "PauseTiming()") == 0;
    }
    bool is_shorter = trial.of[PL_INSTRUCTIONS] < trial_before.of[PL_INSTRUCTIONS];
    return may_end_with_extra && is_shorter ? trial_before : trial;
}

/* The log has a line such as "Running Sort/64 for 1000" before each trial. */
static double logged_iterations(const char *log) {
    double iterations = NAN;
    for (const char *at = log; (at = strstr(at, " for ")); at++) {
        char *end;
        double number = strtod(at + strlen(" for "), &end);
        if (*end == '\n') iterations = number;
    }
    return iterations;
}

pl_event_counts pl_take_loop_counts(const char *folder, const pl_gbench_result *reported,
                                    const char *log) {
    /* A memory manager adds a trial of at most 16 iterations, of which aggregates give no sign. */
    bool may_end_with_extra = reported->has_memory_manager || reported->has_only_aggregates;
    pl_event_counts sum = {0};
    pl_counted_files files = pl_take_counted_files(folder, NULL);
    for (size_t i = 0; i < files.count; i++)
        pl_add_counts(&sum, last_trial_in(&files.items[i], may_end_with_extra));
    if (!reported->has_only_aggregates) return pl_divide_counts(sum, reported->iterations);
    double iterations = logged_iterations(log) * reported->threads;
    return iterations > 0 ? pl_divide_counts(sum, iterations) : (pl_event_counts){0};
}
