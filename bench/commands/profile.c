#include <inttypes.h>
#include <unistd.h>

#include "bench/commands/setup.h"
#include "bench/display/hot_spots.h"
#include "bench/display/units.h"
#include "bench/engines/worker/check.h"
#include "bench/profile/capture.h"
#include "bench/runs/folder.h"
#include "bench/system/remark.h"

enum { DEFAULT_SAMPLES = 1000 };

typedef struct {
    pl_plan plan;
    pl_profiling profiling;
    pl_folder folder;
    size_t failed, saved;
} job;

static void write_title(const void *profile, bool first, FILE *out) {
    (void)first;
    pl_print_plain(((const pl_profile *)profile)->title, PL_FORMAT_TABLE, out);
    fputc('\n', out);
}

static bool save(const pl_folder *folder, const char *name, const pl_capture *capture,
                 const pl_profile *profile, pl_error *error) {
    const struct {
        const char *ending;
        pl_piece_writer *write;
        const void *context;
    } files[] = {{profile->heap ? "heap" : "prof", pl_write_copy, capture->file.stream},
                 {"txt", write_title, profile},
                 {"folded", pl_write_folded, profile},
                 {"svg", pl_write_flame_graph, profile}};
    for (size_t i = 0; i < PL_LENGTH(files); i++) {
        char file[PL_NAME_BYTES + 48];
        snprintf(file, sizeof file, "%s.%s", name, files[i].ending);
        if (!pl_folder_save(folder, file, files[i].write, files[i].context, error)) return false;
    }
    return true;
}

static void describe_total(const pl_case *c, const pl_capture *capture, const pl_profile *profile,
                           char *text, size_t room) {
    if (profile->heap)
        snprintf(text, room, "allocates %s a solve, beside a workspace of %s",
                 pl_show_bytes((double)profile->total / c->count).text,
                 pl_show_bytes((double)capture->workspace_bytes).text);
    else
        snprintf(text, room, "%" PRIu64 " samples", profile->total);
}

static bool profile_solver(job *j, const pl_case *c, const pl_variant *variant,
                           const pl_folder *folder, pl_error *error) {
    char name[PL_NAME_BYTES + 32], subject[PL_CASE_TEXT_BYTES], outcome[PL_CASE_TEXT_BYTES],
        title[3 * PL_CASE_TEXT_BYTES];
    bool raced = pl_has_namesake(c, variant);
    snprintf(name, sizeof name, "%s%s%s", variant->name, raced ? "-" : "",
             raced ? pl_isa_name(variant->isa) : "");
    pl_case_title(c, subject);

    pl_capture capture = {0};
    pl_profile profile = {.title = title, .heap = j->profiling.heap};
    bool ok = pl_capture_profile(c, variant, &j->profiling, &capture, error);
    pl_status_code status = capture.status.code;
    if (ok && status == PL_OK) {
        ok = pl_profile_fold(&profile, &capture.stacks, name, error);
        describe_total(c, &capture, &profile, outcome, sizeof outcome);
    } else {
        pl_explain_status(c, &capture.status, outcome);
    }
    snprintf(title, sizeof title, "%s on %s: %s%s%s", name, subject,
             status ? pl_status_name(status) : "", status ? ": " : "", outcome);
    j->failed += pl_counts_against(status);
    j->saved += status == PL_OK;
    ok = ok && (status != PL_OK || save(folder, name, &capture, &profile, error)) &&
         pl_print_hot_spots(&profile, stdout, error) && pl_flush_results(error);
    pl_profile_free(&profile);
    pl_capture_free(&capture);
    return ok;
}

static bool profile_case(job *j, size_t index, pl_error *error) {
    pl_case *c = &j->plan.cases.items[index];
    pl_folder folder = j->folder;
    bool nested = j->plan.cases.count > 1;
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%zu-%s-%s-%u", j->folder.path, index + 1,
             c->recipe.generator->puzzle->name, c->origin, c->recipe.size);
    bool ok = (!nested || pl_folder_create(&folder, path, error)) && pl_prepare_case(c, error);
    for (size_t i = 0; ok && i < c->variant_count; i++)
        ok = profile_solver(j, c, &c->variants[i], &folder, error);
    pl_pool_free(&c->pool);
    return ok && (!nested || pl_folder_finish(&folder, error));
}

/* Given a run's folder, the profile goes into a new one inside it, where `report` finds it. */
static bool create_folder(job *j, const char *out, pl_error *error) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/summary.csv", out ? out : "");
    if (!out || access(path, F_OK) != 0) return pl_folder_create(&j->folder, out, error);
    snprintf(path, sizeof path, "%s/%s", out, j->profiling.heap ? "heap" : "profile");
    return pl_folder_create_numbered(&j->folder, path, error);
}

bool pl_command_profile(pl_invocation *call, pl_error *error) {
    const pl_words *flags = call->flags.of;
    job j = {.profiling.heap = flags[PL_OPTION_HEAP].count > 0};
    uint64_t samples = DEFAULT_SAMPLES;
    int cpu;
    bool ok = pl_words_whole(&flags[PL_OPTION_SAMPLES], PL_OPTION_SAMPLES, 1, 10000000, &samples,
                             error) &&
              pl_read_limits(call, &j.profiling.limits, error) &&
              pl_read_plan(call, PL_FOR_TIMING, &j.plan, error) &&
              pl_need_profiler(&j.profiling, error) && pl_choose_core(call, false, &cpu, error) &&
              create_folder(&j, pl_last_text(&flags[PL_OPTION_OUT]), error);
    j.profiling.samples = (uint32_t)samples;
    for (size_t i = 0; ok && i < j.plan.cases.count; i++) ok = profile_case(&j, i, error);
    pl_plan_free(&j.plan);
    if (!ok || !pl_folder_finish(&j.folder, error)) return false;
    if (j.saved > 0) pl_remark("Saved flame graphs and folded stacks in %s.", j.folder.path);
    return j.failed == 0 ||
           pl_fail(error, PL_VERDICT_AGAINST, "%zu of the solvers failed", j.failed);
}
