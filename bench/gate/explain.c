#include "bench/gate/explain.h"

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

static bool compare_counts(const pl_case *c, const pl_variant variants[PL_SIDES], pl_limits limits,
                           pl_pair *row, pl_error *error) {
    uint32_t instances = (uint32_t)fmin(c->count, ceil(MOST_COUNTED_NS / row->figures[PL_NEW]));
    double counts[PL_SIDES];
    if (!pl_need_callgrind(error)) return false;
    for (int side = 0; side < PL_SIDES; side++)
        if (!pl_count_solves(c, &variants[side], instances, limits, &counts[side], error))
            return false;
    double ratio = counts[PL_NEW] / counts[PL_BASE];
    pl_pair_note(
        row,
        ratio > 1 + LEAST_RISE
            ? "the instruction count rose (%s)"
            : "the instruction count did not rise (%s), so look to caches, branches or layout",
        pl_show_change(ratio).text);
    return true;
}

static bool take_profile(const pl_case *c, const pl_variant *variant, pl_limits limits,
                         pl_profile *profile, pl_error *error) {
    pl_profiling profiling = {.samples = SAMPLES, .limits = limits};
    pl_capture capture = {0};
    bool ok = pl_need_profiler(&profiling, error) &&
              pl_capture_profile(c, variant, &profiling, &capture, error) &&
              (capture.status.code == PL_OK ||
               pl_fail(error, PL_CANNOT_RUN, "under the profiler it %s", capture.status.cause)) &&
              pl_profile_fold(profile, &capture.stacks, "all", error);
    pl_capture_free(&capture);
    return ok;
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

bool pl_explain_slowdown(const pl_case *c, const pl_variant variants[PL_SIDES], pl_limits limits,
                         pl_comparison *comparison, size_t index, const pl_folder *folder,
                         pl_error *error) {
    pl_pair *row = &comparison->rows.items[index];
    pl_remark("Finding out why %s is slower", row->name);
    if (!comparison->counted && !compare_counts(c, variants, limits, row, error))
        pl_pair_note(row, "no instruction count: %.200s", error->message);
    pl_profile before = {0}, after = {.before = &before, .slowdown = row->ratio.value};
    bool profiled = take_profile(c, &variants[PL_BASE], limits, &before, error) &&
                    take_profile(c, &variants[PL_NEW], limits, &after, error);
    if (!profiled) pl_pair_note(row, "no flame graph: %.200s", error->message);
    bool ok =
        pl_not_interrupted(error) && (!profiled || save_graph(&after, row, index, folder, error));
    pl_profile_free(&before);
    pl_profile_free(&after);
    return ok;
}
