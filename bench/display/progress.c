#include "bench/display/progress.h"

#include <math.h>
#include <stdarg.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "bench/display/units.h"
#include "bench/system/machine.h"
#include "bench/system/text.h"

static const double REDRAW_SECONDS = 0.25;

/* A dozen passes at about 10 ns a state. The first case that outlasts its budget corrects this. */
static const double GUESSED_SECONDS_PER_WORK = 1.2e-7;

pl_progress pl_progress_for(const pl_plan *plan, bool timed) {
    const char *kind = getenv("TERM");
    return (pl_progress){.plan = plan,
                         .timed = timed,
                         .terminal = isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0),
                         .seconds_per_work = GUESSED_SECONDS_PER_WORK};
}

static double work_in(const pl_case *c) {
    return (double)c->recipe.generator->puzzle->states(c->recipe.size) * c->count *
           (double)c->contestant_count;
}

static double seconds_for(const pl_progress *progress, size_t index) {
    const pl_case *c = &progress->plan->cases.items[index];
    return fmax(c->budget_seconds, work_in(c) * progress->seconds_per_work);
}

static void show(pl_progress *progress, double seconds_left) {
    const pl_plan *plan = progress->plan;
    char title[PL_CASE_TEXT_BYTES], left[96] = "", line[2 * PL_CASE_TEXT_BYTES];
    pl_case_title(&plan->cases.items[progress->current], title);
    if (progress->timed) {
        for (size_t i = progress->current + 1; i < plan->cases.count; i++)
            seconds_left += seconds_for(progress, i);
        snprintf(left, sizeof left, ", about %s left", pl_show_duration(seconds_left).text);
    }
    snprintf(line, sizeof line, "[%zu/%zu%s] %s", progress->current + 1, plan->cases.count, left,
             title);
    /* A line that wrapped could not be drawn over. */
    struct winsize window;
    if (progress->terminal && ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 &&
        window.ws_col <= sizeof line)
        line[window.ws_col - 1] = '\0';
    pl_make_printable(line);
    fprintf(stderr, progress->terminal ? "\r%s\033[K" : "%s\n", line);
    progress->drawn = progress->terminal;
    progress->last_drawn = pl_now_seconds();
}

void pl_progress_begin_case(pl_progress *progress, size_t index) {
    progress->current = index;
    progress->case_began = pl_now_seconds();
    if (progress->terminal || progress->timed) show(progress, seconds_for(progress, index));
}

void pl_progress_update(void *progress, double seconds_left) {
    pl_progress *shown = progress;
    if (shown->terminal && pl_now_seconds() - shown->last_drawn >= REDRAW_SECONDS)
        show(shown, fmax(0, seconds_left));
}

void pl_progress_end_case(pl_progress *progress) {
    if (progress->drawn) fputs("\r\033[K", stderr);
    progress->drawn = false;
    const pl_case *c = &progress->plan->cases.items[progress->current];
    double taken = pl_now_seconds() - progress->case_began;
    /* A short case is mostly the starting of workers, which says nothing about a large one. */
    if (taken > 1.5 * c->budget_seconds + 1)
        progress->seconds_per_work = (progress->seconds_per_work + taken / work_in(c)) / 2;
}

void pl_remark(const char *format, ...) {
    char text[PL_MESSAGE_BYTES + 64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pl_make_printable(text);
    /* Results come first where both streams go to one place. */
    fflush(stdout);
    fprintf(stderr, "%s\n", text);
}
