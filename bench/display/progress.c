#include "bench/display/progress.h"

#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "bench/display/units.h"
#include "bench/plan/cost.h"
#include "bench/system/machine.h"
#include "bench/system/text.h"

static const double REDRAW_SECONDS = 0.25;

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

static double overrun_of(const pl_case *c) {
    return pl_case_seconds(c) - c->budget_seconds;
}

pl_progress pl_timed_progress_for(const pl_plan *plan, const pl_shard *shard, size_t first) {
    pl_progress progress = pl_progress_for(plan);
    progress.shard = shard;
    progress.overruns_guessed = progress.overruns_seen = TRUSTED_SECONDS;
    for (size_t i = first; i < shard->cases.count; i++) {
        progress.budgets_ahead += case_at(&progress, i)->budget_seconds;
        progress.overruns_ahead += overrun_of(case_at(&progress, i));
    }
    return progress;
}

static double corrected(const pl_progress *progress, double overrun) {
    return overrun * progress->overruns_seen / progress->overruns_guessed;
}

static void show(pl_progress *progress, double seconds_left) {
    const pl_shard *shard = progress->shard;
    const char *left = "";

    if (shard) {
        seconds_left += progress->budgets_ahead + corrected(progress, progress->overruns_ahead);
        left = pl_text(", about %s left", pl_show_duration(seconds_left));
    }
    const char *line = pl_text("[%zu/%zu%s] %s", progress->current + 1,
                               shard ? shard->cases.count : progress->plan->cases.count, left,
                               case_at(progress, progress->current)->title);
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
        const pl_case *c = case_at(progress, index);
        progress->budgets_ahead -= c->budget_seconds;
        progress->overrun = overrun_of(c);
        progress->overruns_ahead -= progress->overrun;
        show(progress, c->budget_seconds + corrected(progress, progress->overrun));
    } else if (progress->terminal) {
        show(progress, 0);
    }
}

void pl_progress_update(void *progress, double seconds_left) {
    pl_progress *shown = progress;
    if (shown->terminal && pl_now_seconds() - shown->last_drawn >= REDRAW_SECONDS)
        show(shown, fmax(0, seconds_left));
}

void pl_progress_end_case(pl_progress *progress) {
    if (progress->drawn) fputs("\r\033[K", stderr);
    progress->drawn = false;
    const pl_case *c = case_at(progress, progress->current);
    progress->overruns_guessed += progress->overrun;
    progress->overruns_seen += fmax(0, pl_now_seconds() - progress->case_began - c->budget_seconds);
}
