#include "bench/display/progress.h"

#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "bench/display/units.h"
#include "bench/plan/cost.h"
#include "bench/system/machine.h"
#include "bench/system/text.h"

/* A log gets further lines too, since the first guess cannot know how slow a command is. */
static const double REDRAW_SECONDS = 0.25, LOG_SECONDS = 15;

/* So that the first short cases, which are mostly the starting of workers, correct little. */
static const double TRUSTED_SECONDS = 5;

pl_progress pl_progress_for(const pl_plan *plan) {
    const char *kind = getenv("TERM");
    return (pl_progress){.plan = plan,
                         .terminal = isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0)};
}

static const pl_case *case_at(const pl_progress *progress, size_t index) {
    const pl_shard *shard = progress->shard;
    return &progress->plan->cases.items[shard ? shard->cases.items[index] : index];
}

static double guess_for(const pl_case *c) {
    return pl_is_measured(c) ? pl_case_seconds(c) : 0;
}

pl_progress pl_timed_progress_for(const pl_plan *plan, const pl_shard *shard, size_t first) {
    pl_progress progress = pl_progress_for(plan);
    progress.shard = shard;
    progress.guessed_so_far = progress.taken_so_far = TRUSTED_SECONDS;
    for (size_t i = first; i < shard->cases.count; i++)
        progress.guessed_ahead += guess_for(case_at(&progress, i));
    return progress;
}

static double corrected(const pl_progress *progress, double guess) {
    return guess * progress->taken_so_far / progress->guessed_so_far;
}

static void show(pl_progress *progress, double seconds_left) {
    const pl_shard *shard = progress->shard;
    const char *left = "";

    if (shard) {
        seconds_left += corrected(progress, fmax(0, progress->guessed_ahead));
        seconds_left = fmin(seconds_left, fmax(0, progress->plan->deadline - pl_now_seconds()));
        left = pl_text(", about %s left", pl_show_duration(seconds_left));
    }
    const pl_case *c = case_at(progress, progress->current);
    const char *line = pl_text("[%zu/%zu%s] %s", progress->current + 1,
                               shard ? shard->cases.count : progress->plan->cases.count, left,
                               c->pair ? c->pair : c->title);
    /* A line that wrapped could not be drawn over. */
    struct winsize window;
    bool narrow =
        progress->terminal && ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    fprintf(stderr, progress->terminal ? "\r%s\033[K" : "%s\n",
            pl_printable(pl_text("%.*s", narrow ? window.ws_col - 1 : -1, line)));
    progress->drawn = progress->terminal;
    progress->last_drawn = pl_now_seconds();
}

void pl_progress_begin_case(pl_progress *progress, size_t index) {
    progress->current = index;
    progress->case_began = pl_now_seconds();
    if (progress->shard) {
        double guess = guess_for(case_at(progress, index));
        progress->guessed_ahead -= guess;
        bool is_due = index == 0 || pl_now_seconds() - progress->last_drawn >= LOG_SECONDS;
        if (is_due || progress->terminal || !progress->is_sparing)
            show(progress, corrected(progress, guess));
    } else if (progress->terminal) {
        show(progress, 0);
    }
}

void pl_progress_update(void *progress, double seconds_left) {
    pl_progress *shown = progress;
    double pause = shown->terminal ? REDRAW_SECONDS : LOG_SECONDS;
    if (pl_now_seconds() - shown->last_drawn >= pause) show(shown, fmax(0, seconds_left));
}

void pl_progress_end_case(pl_progress *progress) {
    if (progress->drawn) fputs("\r\033[K", stderr);
    progress->drawn = false;
    progress->guessed_so_far += guess_for(case_at(progress, progress->current));
    progress->taken_so_far += pl_now_seconds() - progress->case_began;
}
