#include <inttypes.h>
#include <math.h>

#include "bench/commands/setup.h"
#include "bench/display/hot_spots.h"
#include "bench/display/units.h"
#include "bench/engines/worker/check.h"
#include "bench/profile/capture.h"
#include "bench/runs/load.h"
#include "bench/system/interrupt.h"
#include "bench/system/remark.h"

enum { DEFAULT_SAMPLES = 1000 };

/* For that many. A program that mostly waits gives few, however long it runs. */
static const double PATIENCE_SECONDS = 10;

typedef struct {
    pl_plan plan;
    bool heap;
    uint64_t samples;
    pl_folder folder;
    size_t failed, saved;
} profiling;

static void write_title(const void *profile, FILE *out) {
    pl_print_plain(((const pl_profile *)profile)->title, PL_FORMAT_TABLE, out);
    fputc('\n', out);
}

static bool save(const pl_folder *folder, const char *name, FILE *raw, const pl_profile *profile,
                 pl_error *error) {
    const struct {
        const char *ending;
        pl_file_writer *write;
        const void *context;
    } files[] = {{profile->heap ? "heap" : "prof", pl_write_copy, raw},
                 {"txt", write_title, profile},
                 {"folded", pl_write_folded, profile},
                 {"svg", pl_write_flame_graph, profile}};
    for (size_t i = 0; i < PL_LENGTH(files); i++) {
        const char *file = pl_text("%s.%s", name, files[i].ending);
        if (!pl_folder_save(folder, file, files[i].write, files[i].context, error)) return false;
    }
    return true;
}

static const char *describe_total(const pl_measurement *m, size_t variant,
                                  const pl_profile *profile) {
    if (!profile->heap)
        return pl_text(
            "%" PRIu64 " samples%s", profile->total,
            profile->total
                ? ""
                : "; it may be linked statically, or end or wait before it has run for 4 ms");
    if (profile->whole_program)
        return pl_text("allocates %s", pl_show_bytes((double)profile->total));
    return pl_text("allocates %s a call, beside a workspace of %s",
                   pl_show_bytes((double)profile->total / pl_pass_length(m->c)),
                   pl_show_bytes(m->results[variant].workspace_bytes));
}

static bool profile_variant(profiling *p, pl_measurement *m, size_t index, const pl_folder *folder,
                            pl_error *error) {
    const pl_variant *variant = &m->c->variants.items[index];
    const pl_status *status = &m->results[index].status;

    const char *name =
        pl_join(variant->name, "-", pl_has_namesake(m->c, variant) ? pl_variant_isa(variant) : "");
    /* A command's text is no name for a file, and two may come to the same one. */
    const char *file = variant->own || strchr(name, '/')
                           ? pl_file_name_from(pl_text("%zu-%.60s", index + 1, name))
                           : name;
    pl_scratch raw = {0};
    pl_profile profile = {.heap = p->heap};
    bool ok =
        pl_scratch_open(&raw, error) &&
        pl_capture_profile(
            m, index,
            (pl_capture_request){(uint32_t)p->samples,
                                 PATIENCE_SECONDS * fmax(1, (double)p->samples / DEFAULT_SAMPLES),
                                 name, raw.stream},
            &profile, error);
    const char *outcome = status->code == PL_OK ? describe_total(m, index, &profile)
                                                : pl_explain_status(m->c->instances, status);
    profile.title = pl_text(
        "%s: %s",
        pl_join(name, " on ", m->c->instances || *m->c->family ? m->c->title : m->c->params),
        pl_join(status->code ? pl_status_name(status->code) : "", ": ", outcome));
    p->failed += pl_counts_against(status->code);
    p->saved += status->code == PL_OK && profile.total > 0;
    if (ok && status->code == PL_OK) ok = save(folder, file, raw.stream, &profile, error);
    if (ok) pl_print_hot_spots(&profile, stdout);
    pl_profile_free(&profile);
    pl_scratch_close(&raw);
    return ok && pl_flush_results(error);
}

static bool profile_case(profiling *p, size_t index, pl_error *error) {
    const pl_case *c = &p->plan.cases.items[index];
    pl_folder folder = p->folder;
    bool nested = p->plan.cases.count > 1;
    const char *name = pl_file_name_from(
        pl_text("%zu-%s-%.80s%s%s", index + 1, c->puzzle, *c->family ? c->family : c->params,
                c->instances ? "-" : "", c->instances ? c->size : ""));
    pl_measurement m = {.c = c, .limits = c->limits};
    bool ok = (!nested || pl_folder_create(&folder, pl_path_in(p->folder.path, name), error)) &&
              pl_measurement_open(&m, error);
    for (size_t i = 0; ok && i < c->variants.count; i++)
        ok = profile_variant(p, &m, i, &folder, error);
    pl_measurement_close(&m);
    pl_measurement_free(&m);
    pl_instances_release(c->instances);
    return ok && (!nested || pl_folder_finish(&folder, error));
}

/* Given a run's folder, the profile goes into a new one inside it, where `report` finds it. */
static bool create_folder(profiling *p, const char *out, pl_error *error) {
    const char *run = pl_run_folder(out ? out : "");
    if (!out || !pl_folder_has(run, "summary.csv"))
        return pl_folder_create_anew(&p->folder, out, error);
    return pl_folder_create_numbered(&p->folder, pl_path_in(run, p->heap ? "heap" : "profile"),
                                     error);
}

bool pl_command_profile(pl_invocation *call, pl_error *error) {
    const pl_words *flags = call->flags.of;
    profiling p = {.heap = flags[PL_OPTION_HEAP].count > 0, .samples = DEFAULT_SAMPLES};
    const char *out = pl_last_text(&flags[PL_OPTION_OUT]);
    pl_plan_request request = {.purpose = PL_FOR_PROFILING};
    pl_catch_interrupts();
    if (!pl_words_whole(&flags[PL_OPTION_SAMPLES], 1, 10000000, &p.samples, error) ||
        !pl_read_request(call, 0, &request, error))
        return false;
    bool ok = pl_plan_aloud(&request, &p.plan, error) && pl_need_profiler(p.heap, error) &&
              create_folder(&p, out, error);
    for (size_t i = 0; ok && i < p.plan.cases.count; i++) ok = profile_case(&p, i, error);
    pl_plan_free(&p.plan);
    if (!ok || !pl_folder_finish(&p.folder, error)) return false;
    if (p.saved > 0) pl_remark("Saved flame graphs and folded stacks in %s.", p.folder.path);
    return p.failed == 0 ||
           pl_fail(error, PL_VERDICT_AGAINST, "%zu of the variants failed", p.failed);
}
