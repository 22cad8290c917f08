#include "bench/engines/gbench/counts.h"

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
static double last_trial_in(FILE *file) {
    static const char trigger[] = "desc: Trigger: ", totals[] = "totals: ";
    char *line = NULL, call = '\0';
    size_t room = 0, threads = 0;
    double sum = 0, trial = 0;
    bool paused = false, finished = false;
    while (getline(&line, &room, file) > 0) {
        if (strncmp(line, trigger, strlen(trigger)) == 0)
            call = (char)(strstr(line, BEFORE) ? strstr(line, BEFORE)[strlen(BEFORE)] : '\0');
        if (strncmp(line, totals, strlen(totals)) != 0) continue;
        if (!paused || threads > 1) sum += strtod(line + strlen(totals), NULL);
        if (call == 'S') {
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
    return trial;
}

double pl_take_timed_instructions(const char *folder) {
    double count = 0;
    pl_texts files = pl_find_in_folder(folder, "*");
    for (size_t i = 0; i < files.count; i++) {
        FILE *file = fopen(files.items[i], "re");
        if (!file) continue;
        count += last_trial_in(file);
        fclose(file);
        unlink(files.items[i]);
    }
    return count;
}
