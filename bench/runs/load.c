#include "bench/runs/load.h"

#include <sys/stat.h>

#include "bench/runs/folder.h"
#include "bench/runs/import.h"
#include "bench/runs/loader.h"
#include "bench/runs/meta.h"
#include "bench/system/json_file.h"
#include "bench/system/text.h"

static bool check_files(const char *folder, pl_error *error) {
    static const char *const names[] = {"summary.csv", "samples.csv", "meta.json"};
    if (!pl_folder_has(folder, "."))
        return pl_fail(
            error, PL_BAD_INPUT,
            "%s is not a folder or a file; a run is the folder that holds summary.csv, or JSON",
            folder);
    for (size_t i = 0; i < PL_LENGTH(names); i++)
        if (!pl_folder_has(folder, names[i]))
            return pl_fail(
                error, PL_BAD_INPUT, "%s is not a whole run: it has no %s%s", folder, names[i],
                pl_folder_is_unfinished(folder) ? ", as it is still running or was cut off" : "");
    return true;
}

static bool check_version(const json_t *meta, const char *path, pl_error *error) {
    json_int_t version = json_integer_value(json_object_get(meta, "format_version"));
    if (version < 1) return pl_fail(error, PL_BAD_INPUT, "%s has no format_version", path);
    if (version > PL_RUN_FORMAT_VERSION)
        return pl_fail(
            error, PL_BAD_INPUT,
            "%s has format version %lld, which needs a newer puzzlelab; this one reads up to %d",
            path, (long long)version, PL_RUN_FORMAT_VERSION);
    return true;
}

json_t *pl_load_meta(const char *folder, pl_error *error) {
    const char *path = pl_path_in(folder, "meta.json");
    json_t *meta = pl_read_json(path, error);
    if (meta && check_version(meta, path, error)) return meta;
    json_decref(meta);
    return NULL;
}

const char *pl_run_folder(const char *folder) {
    const char *inner = pl_path_in(folder, PL_GATE_RUN);
    bool is_a_gates = !pl_folder_has(folder, "meta.json") && pl_folder_has(inner, "meta.json");
    return is_a_gates ? inner : folder;
}

static bool load_folder(const char *folder, pl_saved_run *run, pl_error *error) {
    if (!check_files(folder, error)) return false;
    run->folder = pl_text("%s", folder);
    run->meta = pl_load_meta(folder, error);
    if (!run->meta) return false;
    bool says_incomplete = json_is_false(json_object_get(run->meta, "complete"));
    run->complete = !says_incomplete && !pl_folder_is_unfinished(folder);

    pl_loader loader = {&run->rows, json_object()};
    if (!loader.places) return pl_fail_memory(error);
    bool ok = pl_load_summary(folder, &loader, error) && pl_load_samples(folder, &loader, error);
    json_decref(loader.places);
    return ok;
}

static pl_metric metric_in(const json_t *object) {
    for (pl_metric metric = 0; metric < PL_METRICS; metric++)
        if (strcmp(pl_text_in(object, "metric"), pl_metric_name(metric)) == 0) return metric;
    return PL_TIME_METRIC;
}

static void read_gate(const json_t *gate, pl_saved_run *run) {
    run->is_gate = gate != NULL;
    for (int side = 0; side < PL_SIDES; side++)
        run->gate.labels[side] = pl_kept_text_in(gate, pl_side_name(side));
    run->gate.threshold = pl_number_in(gate, "threshold");
    run->gate.method = pl_kept_text_in(gate, "method");
}

static void read_revisions(const json_t *revisions, pl_saved_run *run) {
    run->of_revisions = revisions != NULL;
    for (size_t i = 0; i < json_array_size(revisions); i++) {
        const json_t *revision = json_array_get(revisions, i);
        pl_commit commit = {.name = pl_kept_text_in(revision, "commit"),
                            .subject = pl_kept_text_in(revision, "subject"),
                            .date = pl_kept_text_in(revision, "date"),
                            .tags = pl_kept_text_in(revision, "tags")};
        pl_push(&run->revisions, commit);
    }
}

static void read_facts(pl_saved_run *run) {
    const json_t *began = json_object_get(run->meta, "began");
    const json_t *gate = json_object_get(run->meta, "gate");
    const json_t *options = json_object_get(json_object_get(run->meta, "terms"), "options");
    run->imported = json_object_get(run->meta, "imported") != NULL;
    run->metric = metric_in(gate ? gate : options);
    run->began = pl_kept_text_in(began, "time");
    run->began_nanosecond = pl_number_in(began, "nanosecond");
    run->lab_commit = pl_kept_text_in(run->meta, "commit");
    run->checkout = pl_kept_text_in(run->meta, "checkout");
    run->step_threshold = pl_number_in(run->meta, "step_threshold");
    read_gate(gate, run);
    read_revisions(json_object_get(run->meta, "revisions"), run);
}

static bool is_current(const pl_row *row, const pl_saved_run *run) {
    if (row->side == PL_BASE) return false;
    if (run->revisions.count == 0) return true;
    const pl_commit *last = &run->revisions.items[run->revisions.count - 1];
    return strcmp(row->commit, last->name) == 0;
}

bool pl_load_run(const char *path, pl_saved_run *run, pl_error *error) {
    *run = (pl_saved_run){0};
    struct stat status;
    bool is_file = stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
    bool ok =
        is_file ? pl_import_run(path, run, error) : load_folder(pl_run_folder(path), run, error);
    if (!ok) {
        pl_saved_run_free(run);
        return false;
    }
    read_facts(run);
    for (size_t i = 0; i < run->rows.count; i++)
        run->rows.items[i].current = is_current(&run->rows.items[i], run);
    return true;
}

void pl_saved_run_free(pl_saved_run *run) {
    for (size_t i = 0; i < run->rows.count; i++) {
        json_decref(run->rows.items[i].counters);
        json_decref(run->rows.items[i].counter_ranges);
    }
    free(run->rows.items);
    json_decref(run->meta);
    *run = (pl_saved_run){0};
}
