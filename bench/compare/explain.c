#include "bench/compare/explain.h"

#include <math.h>

#include "bench/display/units.h"
#include "bench/measure/count.h"
#include "bench/profile/capture.h"
#include "bench/profile/profile.h"
#include "bench/system/interrupt.h"
#include "bench/system/machine.h"
#include "bench/system/remark.h"
#include "bench/system/text.h"

/* Of solving, which callgrind stretches to a few seconds. */
static const double MOST_COUNTED_NS = 50e6;

/* Less is what padding between moved loops adds. */
static const double LEAST_RISE = 0.005;

enum { FIRST_SAMPLES = 500, MOST_AT_ONCE = 4000, FEWEST_THAT_TELL = 25 };

/* Sampling goes on until the worst function is clear, for so long a benchmark and so long in all.
 */
static const double MOST_SECONDS = 30, MOST_SECONDS_IN_ALL = 120;

/* After these, a program that has given so few samples is given up. */
static const double SECONDS_FOR_FEW = 6, SECONDS_FOR_NONE = 1.5;

/* In standard errors: to stop sampling, and to name a function at all. */
static const double CLEAR = 5, LIKELY = 2.5;

/* Of the slowdown, for a function after the first to be named. */
static const double LEAST_SHARE = 0.2;

/* Of the slowdown too, for a profile to explain it. */
static const double LEAST_CPU_SHARE = 0.25;

static bool compare_counts(pl_measurement *m, pl_pair *row, pl_error *error) {
    uint32_t instances =
        (uint32_t)fmin(pl_pass_length(m->c), ceil(MOST_COUNTED_NS / row->figures[PL_NEW]));
    for (size_t side = 0; side < PL_SIDES; side++)
        if (!pl_count_instructions(m, side, instances, error)) return false;
    double ratio = m->results[PL_NEW].instructions / m->results[PL_BASE].instructions;
    if (!(ratio > 0 && ratio < INFINITY)) return true;
    pl_pair_note(
        row,
        ratio > 1 + LEAST_RISE
            ? "the instruction count rose (%s)"
            : "the instruction count did not rise (%s), so suspect cache misses, branch misses or "
              "where the code lies in memory",
        pl_show_change(ratio));
    return true;
}

static bool take_profile(pl_measurement *m, size_t side, uint32_t samples, pl_profile *profile,
                         pl_error *error) {
    m->results[side].status = (pl_status){0};
    return pl_capture_profile(m, side,
                              (pl_capture_request){samples, samples / 2000.0, .root = "all"},
                              profile, error) &&
           (pl_is_running(m, side) ||
            pl_fail(error, PL_CANNOT_RUN, "%s%s",
                    m->results[side].status.code == PL_SKIPPED ? "" : "under the profiler it ",
                    m->results[side].status.cause));
}

static bool is_clear(const pl_profile *after) {
    pl_slowed found[PL_MOST_SLOWED];
    pl_find_slowed(after, found);
    return found->certainty > CLEAR;
}

static bool take_profiles(pl_measurement *m, pl_profile *before, pl_profile *after, double ratio,
                          double until, pl_error *error) {
    if (!pl_need_profiler(false, error)) return false;
    double first = pl_now_seconds();
    for (uint32_t samples = pl_batches_calls(m->c) ? MOST_AT_ONCE : FIRST_SAMPLES;;
         samples = (uint32_t)fmin(2 * samples, MOST_AT_ONCE)) {
        double began = pl_now_seconds();
        if (!take_profile(m, PL_BASE, samples, before, error) ||
            !take_profile(m, PL_NEW, samples, after, error))
            return false;
        after->slowdown = 1 + m->results[PL_BASE].timed_share * (ratio - 1);
        if (after->total < FEWEST_THAT_TELL && samples > FIRST_SAMPLES &&
            pl_now_seconds() > first + (after->total ? SECONDS_FOR_FEW : SECONDS_FOR_NONE))
            return pl_fail(error, PL_CANNOT_RUN,
                           "it gave too few samples; it may mostly wait, be a shell's own work, or "
                           "be linked statically");
        if ((after->total >= FEWEST_THAT_TELL && is_clear(after)) ||
            pl_now_seconds() + 2 * (pl_now_seconds() - began) > until)
            return true;
    }
}

static void name_functions(const pl_profile *profile, pl_pair *row) {
    pl_slowed found[PL_MOST_SLOWED];
    pl_find_slowed(profile, found);
    if (!found->function) return;
    pl_pair_note(row, "its time %s most in %s",
                 found->certainty > LIKELY ? "grew" : "may have grown", found->function);
    if (*found->function == '[')
        pl_pair_note(row, "that file is stripped, so its functions have no names");
    else
        row->cause = found->function;
    for (size_t i = 1; i < PL_MOST_SLOWED; i++)
        if (found[i].share > LEAST_SHARE && found[i].certainty > LIKELY)
            pl_pair_note(row, "also in %s", found[i].function);
}

static bool save_graph(pl_profile *profile, pl_pair *row, size_t index, const pl_folder *folder,
                       pl_error *error) {
    const char *file = pl_flame_graph_name(index, row->name);
    profile->title = pl_text("%s, %s: red where the new side loses time, blue where it gains",
                             pl_join(row->name, " ", row->label), pl_show_change(row->ratio.value));
    name_functions(profile, row);
    pl_pair_note(row, "see %s", file);
    row->flame_graph = file;
    return pl_folder_save(folder, file, pl_write_flame_graph, profile, error);
}

static bool explain(pl_measurement *m, pl_pair *row, size_t index, const pl_folder *folder,
                    double until, pl_error *error) {
    /* A program's profile holds only its CPU time. */
    if (!pl_batches_calls(m->c) &&
        row->added_cpu_ns < LEAST_CPU_SHARE * row->figures[PL_BASE] * (row->ratio.value - 1)) {
        pl_pair_note(row, "its CPU time grew far less, so it may wait more or use fewer cores");
        return true;
    }
    bool open = pl_measurement_open(m, error);
    if (pl_batches_calls(m->c) && m->metric == PL_TIME_METRIC &&
        !(open && compare_counts(m, row, error)))
        pl_pair_note(row, "no instruction count: %s", error->message);
    pl_profile before = {0}, after = {.before = &before};
    bool profiled = open && take_profiles(m, &before, &after, row->ratio.value, until, error);
    if (!profiled) pl_pair_note(row, "no flame graph: %s", error->message);
    bool ok = (!pl_interruption() || pl_not_interrupted(error)) &&
              (!profiled || save_graph(&after, row, index, folder, error));
    pl_profile_free(&before);
    pl_profile_free(&after);
    pl_measurement_close(m);
    pl_measurement_free(m);
    return ok;
}

static const pl_case *case_named(const pl_plan *plan, const char *name) {
    for (size_t i = 0; i < plan->cases.count; i++)
        if (strcmp(plan->cases.items[i].pair, name) == 0) return &plan->cases.items[i];
    return NULL;
}

/* The worst come first, since those that come after the time is spent get the fewest samples. */
bool pl_explain_slowdowns(const pl_run_options *options, pl_comparison *comparison,
                          const pl_folder *folder, pl_error *error) {
    const pl_plan *plan = options->plan;
    PL_ARRAY(pl_pair *) slower = {0};
    for (size_t i = 0; i < comparison->rows.count; i++) {
        pl_pair *row = &comparison->rows.items[i];
        if (row->verdict == PL_SLOWER && row->figures[PL_NEW] > 0 && case_named(plan, row->name))
            pl_push(&slower, row);
    }
    if (slower.count == 0 || options->terms.metric == PL_MEMORY_METRIC) return true;
    qsort(slower.items, slower.count, sizeof(pl_pair *), pl_worse_first);
    if (slower.count == 1)
        pl_remark("Finding out why %s is slower", slower.items[0]->name);
    else
        pl_remark("Finding out why %zu benchmarks are slower; --brief skips this", slower.count);

    bool ok = true;
    double ends = fmin(plan->deadline, pl_now_seconds() + MOST_SECONDS_IN_ALL);
    double outer = pl_set_deadline(plan->deadline);
    for (size_t i = 0; ok && i < slower.count; i++) {
        pl_pair *row = slower.items[i];
        const pl_case *c = case_named(plan, row->name);
        pl_measurement m = {.c = c, .limits = c->limits, .metric = options->terms.metric};
        ok = explain(&m, row, (size_t)(row - comparison->rows.items), folder,
                     fmin(ends, pl_now_seconds() + MOST_SECONDS), error);
        pl_instances_release(c->instances);
    }
    pl_set_deadline(outer);
    return ok;
}
