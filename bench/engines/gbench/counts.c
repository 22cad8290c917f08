#include "bench/engines/gbench/counts.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "bench/system/files.h"

#define BEFORE "--dump-before=benchmark::State::"

const char *const pl_gbench_counter_flags[] = {"--trace-children=yes",
                                               "--combine-dumps=yes",
                                               BEFORE "StartKeepRunning()",
                                               BEFORE "FinishKeepRunning()",
                                               BEFORE "PauseTiming()",
                                               BEFORE "ResumeTiming()",
                                               NULL};

/* Each part names the call that ended it. All threads start before any finishes, and while one
 * pauses the others work on. */
static double last_trial_in(FILE *file, bool may_end_with_extra) {
    static const char trigger[] = "desc: Trigger: ", totals[] = "totals: ";
    char *line = NULL, call = '\0';
    size_t room = 0, threads = 0;
    double sum = 0, trial = 0, trial_before = 0;
    bool paused = false, finished = false;
    while (getline(&line, &room, file) > 0) {
        if (strncmp(line, trigger, strlen(trigger)) == 0)
            call = (char)(strstr(line, BEFORE) ? strstr(line, BEFORE)[strlen(BEFORE)] : '\0');
        if (strncmp(line, totals, strlen(totals)) != 0) continue;
        if (!paused || threads > 1) sum += strtod(line + strlen(totals), NULL);
        if (call == 'S') {
            if (finished) trial_before = trial;
            threads = finished ? 1 : threads + 1;
            sum = 0;
            finished = false;
        } else if (call == 'F' && threads > 0) {
            trial = sum;
            finished = true;
        }
        paused = call == 'P';
    }
    free(line);
    return may_end_with_extra ? fmax(trial, trial_before) : trial;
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

double pl_take_instructions(const char *folder, const pl_gbench_result *reported, const char *log) {
    /* A memory manager adds a trial of at most 16 iterations, of which aggregates give no sign. */
    bool may_end_with_extra = reported->has_memory_manager || reported->has_only_aggregates;
    double count = 0;
    pl_texts files = pl_find_in_folder(folder, "*");
    for (size_t i = 0; i < files.count; i++) {
        FILE *file = fopen(files.items[i], "re");
        if (!file) continue;
        count += last_trial_in(file, may_end_with_extra);
        fclose(file);
        unlink(files.items[i]);
    }
    if (!reported->has_only_aggregates) return count / reported->iterations;
    double iterations = logged_iterations(log) * reported->threads;
    return iterations > 0 ? count / iterations : 0;
}
