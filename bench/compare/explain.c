#include "bench/compare/explain.h"

#include <math.h>

#include "bench/display/units.h"
#include "bench/measure/instructions.h"
#include "bench/profile/capture.h"
#include "bench/profile/profile.h"
#include "bench/system/interrupt.h"
#include "bench/system/remark.h"
#include "bench/system/text.h"

/* Of solving, which callgrind stretches to a few seconds. */
static const double MOST_COUNTED_NS = 50e6;

/* Less is what padding between moved loops adds. */
static const double LEAST_RISE = 0.005;

enum { SAMPLES = 4000 };

static bool compare_counts(pl_measurement *m, pl_pair *row, pl_error *error) {
    uint32_t instances =
        (uint32_t)fmin(pl_pass_length(m->c), ceil(MOST_COUNTED_NS / row->figures[PL_NEW]));
    for (size_t side = 0; side < PL_SIDES; side++)
        if (!pl_count_instructions(m, side, instances, error)) return false;
    double ratio = m->results[PL_NEW].instructions / m->results[PL_BASE].instructions;
    pl_pair_note(
        row,
        ratio > 1 + LEAST_RISE
            ? "the instruction count rose (%s)"
            : "the instruction count did not rise (%s), so look to caches, branches or layout",
        pl_show_change(ratio).text);
    return true;
}

static bool take_profile(pl_measurement *m, size_t side, pl_profile *profile, pl_error *error) {
    m->results[side].status = (pl_status){0};
    return pl_need_profiler(false, error) &&
           pl_capture_profile(m, side, SAMPLES, "all", profile, NULL, error) &&
           (pl_is_running(m, side) || pl_fail(error, PL_CANNOT_RUN, "under the profiler it %s",
                                              m->results[side].status.cause));
}

static bool save_graph(pl_profile *profile, pl_pair *row, size_t index, const pl_folder *folder,
                       pl_error *error) {
    char file[160], title[PL_CASE_TEXT_BYTES];
    snprintf(file, sizeof file - 8, "%zu-%s", index + 1, row->name);
    pl_make_file_name(file);
    memcpy(file + strlen(file), ".svg", sizeof ".svg");
    snprintf(title, sizeof title,
             "%.800s, %s: red where the new side loses time, blue where it gains", row->name,
             pl_show_change(row->ratio.value).text);
    profile->title = title;
    const char *function = pl_slowed_function(profile);
    if (function) pl_pair_note(row, "its time grew most in %.200s", function);
    pl_pair_note(row, "see %s", file);
    bool ok = pl_folder_save(folder, file, pl_write_flame_graph, profile, error);
    profile->title = NULL;
    return ok;
}

static bool explain(pl_measurement *m, pl_pair *row, size_t index, const pl_folder *folder,
                    pl_error *error) {
    pl_remark("Finding out why %s is slower", row->name);
    bool open = pl_measurement_open(m, error);
    if (m->metric == PL_TIME_METRIC && !(open && compare_counts(m, row, error)))
        pl_pair_note(row, "no instruction count: %.200s", error->message);
    pl_profile before = {0}, after = {.before = &before, .slowdown = row->ratio.value};
    bool profiled =
        open && take_profile(m, PL_BASE, &before, error) && take_profile(m, PL_NEW, &after, error);
    if (!profiled) pl_pair_note(row, "no flame graph: %.200s", error->message);
    bool ok = (!pl_interruption() || pl_not_interrupted(error)) &&
              (!profiled || save_graph(&after, row, index, folder, error));
    pl_profile_free(&before);
    pl_profile_free(&after);
    pl_measurement_close(m);
    pl_measurement_free(m);
    return ok;
}

bool pl_explain_slowdowns(const pl_run_options *options, pl_comparison *comparison,
                          const pl_folder *folder, pl_error *error) {
    const pl_plan *plan = options->plan;
    bool ok = true;
    double outer = pl_set_deadline(options->deadline);
    for (size_t i = 0; options->metric != PL_MEMORY_METRIC && i < comparison->rows.count; i++) {
        pl_pair *row = &comparison->rows.items[i];
        for (size_t j = 0;
             ok && row->verdict == PL_SLOWER && row->figures[PL_NEW] > 0 && j < plan->cases.count;
             j++) {
            const pl_case *c = &plan->cases.items[j];
            if (!c->instances || strcmp(c->pair, row->name) != 0) continue;
            ok = explain(
                &(pl_measurement){.c = c, .limits = options->limits, .metric = options->metric},
                row, i, folder, error);
            pl_instances_release(c->instances);
        }
    }
    pl_set_deadline(outer);
    return ok;
}
