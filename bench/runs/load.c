#include "bench/runs/load.h"

#include <sys/stat.h>

#include "bench/runs/folder.h"
#include "bench/runs/import.h"
#include "bench/runs/loader.h"
#include "bench/runs/meta.h"
#include "bench/system/json_file.h"
#include "bench/system/text.h"

bool pl_row_is_current(const json_t *row) {
    return strcmp(pl_text_in(row, "side"), pl_side_name(PL_BASE)) != 0 &&
           !json_object_get(row, "superseded");
}

static void mark_superseded(const json_t *run) {
    const json_t *rows = json_object_get(run, "rows"),
                 *revisions = json_object_get(json_object_get(run, "meta"), "revisions");
    const json_t *last = json_array_get(revisions, json_array_size(revisions) - 1);
    for (size_t i = 0; last && i < json_array_size(rows); i++)
        if (strcmp(pl_text_in(json_array_get(rows, i), "commit"), pl_text_in(last, "commit")) != 0)
            json_object_set_new(json_array_get(rows, i), "superseded", json_true());
}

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
    return version <= PL_RUN_FORMAT_VERSION ||
           pl_fail(
               error, PL_BAD_INPUT,
               "%s has format version %lld, which needs a newer puzzlelab; this one reads up to %d",
               path, (long long)version, PL_RUN_FORMAT_VERSION);
}

json_t *pl_load_meta(const char *folder, pl_error *error) {
    const char *path = pl_path_in(folder, "meta.json");
    json_t *meta = pl_read_json(path, error);
    if (meta && check_version(meta, path, error)) return meta;
    json_decref(meta);
    return NULL;
}

static bool read_meta(const char *folder, json_t *run, pl_error *error) {
    json_t *meta = pl_load_meta(folder, error);
    if (!meta) return false;
    json_object_set_new(run, "meta", meta);
    json_object_set_new(run, "complete",
                        json_boolean(!pl_folder_is_unfinished(folder) &&
                                     !json_is_false(json_object_get(meta, "complete"))));
    return true;
}

const char *pl_run_folder(const char *folder) {
    const char *inner = pl_path_in(folder, PL_GATE_RUN);
    return pl_folder_has(folder, "meta.json") || !pl_folder_has(inner, "meta.json") ? folder
                                                                                    : inner;
}

static json_t *load_folder(const char *folder, pl_error *error) {
    folder = pl_run_folder(folder);
    pl_loader l = {json_array(), json_object()};
    json_t *run = json_pack("{s:o, s:o}", "folder", pl_json_text(folder), "rows", l.rows);
    bool ok = ((run && l.places) || pl_fail_memory(error)) && check_files(folder, error) &&
              read_meta(folder, run, error) && pl_load_summary(folder, &l, error) &&
              pl_load_samples(folder, &l, error);

    if (ok) mark_superseded(run);
    json_decref(l.places);
    if (ok) return run;
    json_decref(run);
    return NULL;
}

json_t *pl_load_run(const char *path, pl_error *error) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode) ? pl_import_run(path, error)
                                                                : load_folder(path, error);
}
