#include "bench/runs/load.h"

#include <math.h>

#include "bench/runs/folder.h"
#include "bench/runs/host.h"
#include "bench/runs/meta.h"
#include "bench/statistics/estimates.h"
#include "bench/statistics/samples.h"
#include "bench/system/sheet.h"
#include "bench/system/text.h"

#define IDENTITY "puzzle", "family", "size", "params", "seed", "solver", "isa"
#define FIGURES                                                                                    \
    "median_ns", "ci_low_ns", "ci_high_ns", "speedup", "speedup_low", "speedup_high",              \
        "memory_bytes", "workspace_bytes", "states"

static const char *const identity[] = {IDENTITY};

typedef struct {
    json_t *rows;
    /* From a row's identity to its index; and, less the isa, to the first such row's. */
    json_t *places;
    PL_ARRAY(pl_sample) samples;
} loader;

const char *pl_text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double pl_number_in(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

typedef struct {
    char text[2 * PL_CASE_TEXT_BYTES];
} row_key;

/* How much of a cell counts. A spreadsheet may have given a whole number a fraction of zeros. */
static int telling_length(const char *text) {
    size_t digits = strspn(text, "0123456789");
    bool padded = digits > 0 && text[digits] && strchr(".,", text[digits]) &&
                  !text[digits + 1 + strspn(text + digits + 1, "0")];
    return (int)(padded ? digits : strlen(text));
}

/* Of the first `columns` of the identity. */
static row_key key_of(const pl_sheet *sheet, size_t columns) {
    row_key key;
    size_t used = 0;
    for (size_t i = 0; i < columns && used < sizeof key.text; i++) {
        const char *text = pl_sheet_text(sheet, identity[i]);
        bool whole = strcmp(identity[i], "size") == 0 || strcmp(identity[i], "seed") == 0;
        used += (size_t)snprintf(key.text + used, sizeof key.text - used, "%.*s\n",
                                 whole ? telling_length(text) : (int)strlen(text), text);
    }
    return key;
}

static bool read_status(const pl_sheet *sheet, pl_status_code *status, pl_error *error) {
    pl_names valid = {0};
    for (*status = PL_OK; *status <= PL_SKIPPED; ++*status) {
        if (strcmp(pl_sheet_text(sheet, "status"), pl_status_name(*status)) == 0) return true;
        pl_names_add(&valid, pl_status_name(*status));
    }
    return pl_fail_unknown(error, "status", pl_sheet_text(sheet, "status"), &valid);
}

static bool check_interval(const json_t *row, const char *value, const char *low, const char *high,
                           bool needed, pl_error *error) {
    double middle = pl_number_in(row, value), least = pl_number_in(row, low),
           most = pl_number_in(row, high);
    if (!needed && isnan(middle) && isnan(least) && isnan(most)) return true;
    return (0 < least && least <= middle && middle <= most) ||
           pl_fail(error, PL_BAD_INPUT, "an ok row needs 0 < %s <= %s <= %s", low, value, high);
}

static bool read_cells(pl_sheet *sheet, json_t *row, pl_error *error) {
    static const char *const texts[] = {IDENTITY,   "status", "baseline",  "baseline_isa",
                                        "workload", "detail", "tied_with", "allocator",
                                        "metric",   "host",   "machine",   "role"};
    static const char *const figures[] = {FIGURES, "instructions", "restarts", "floor_ns",
                                          "over_floor"};
    static const pl_names metrics = {{"time", "command"}, 2};
    pl_status_code status;
    double number;
    if (!read_status(sheet, &status, error)) return false;
    for (size_t i = 0; i < PL_LENGTH(texts); i++) {
        const char *text = pl_sheet_text(sheet, texts[i]);
        json_object_set_new(row, texts[i], json_string(text ? text : ""));
    }
    const char *seed = pl_sheet_text(sheet, "seed");
    json_object_set_new(row, "seed", json_stringn(seed, (size_t)telling_length(seed)));
    const char *metric = pl_text_in(row, "metric");
    if (*metric && !pl_names_have(&metrics, metric))
        return pl_fail_unknown(error, "metric", metric, &metrics);
    for (size_t i = 0; i < PL_LENGTH(figures); i++) {
        if (!pl_sheet_number(sheet, figures[i], &number, error)) return false;
        json_object_set_new(row, figures[i],
                            status == PL_OK && !isnan(number) ? json_real(number) : json_null());
    }
    if (!pl_sheet_number(sheet, "size", &number, error)) return false;
    if (!(number <= UINT32_MAX) || number != floor(number) || !*pl_text_in(row, "puzzle") ||
        !*pl_text_in(row, "solver"))
        return pl_fail(error, PL_BAD_INPUT, "a row needs a puzzle, a solver and a whole size");
    json_object_set_new(row, "size", json_integer((json_int_t)number));
    return check_interval(row, "median_ns", "ci_low_ns", "ci_high_ns", status == PL_OK, error) &&
           check_interval(row, "speedup", "speedup_low", "speedup_high", false, error);
}

static bool on_summary_row(void *context, pl_sheet *sheet, pl_error *error) {
    loader *l = context;
    json_int_t index = (json_int_t)json_array_size(l->rows);
    json_t *row = json_object();
    if (json_array_append_new(l->rows, row) != 0) return pl_fail_memory(error);
    if (!read_cells(sheet, row, error)) return false;

    row_key whole = key_of(sheet, PL_LENGTH(identity)),
            without_isa = key_of(sheet, PL_LENGTH(identity) - 1);
    if (json_object_get(l->places, whole.text))
        return pl_fail(error, PL_BAD_INPUT, "this case and solver already have a row");
    json_t *namesake = json_object_get(l->places, without_isa.text);
    if (namesake)
        json_object_set_new(json_array_get(l->rows, (size_t)json_integer_value(namesake)), "raced",
                            json_true());
    json_object_set_new(row, "raced", json_boolean(namesake));
    json_object_set_new(row, "restart_ns", json_array());
    json_object_set_new_nocheck(l->places, whole.text, json_integer(index));
    json_object_set_new_nocheck(l->places, without_isa.text, json_integer(index));
    return true;
}

#define SAMPLE_NUMBERS "restart", "first", "count", "passes", "real_ns", "time_ns"

static bool on_sample_row(void *context, pl_sheet *sheet, pl_error *error) {
    enum { RESTART, FIRST, COUNT, PASSES, REAL, TIME, NUMBERS };
    static const char *const columns[NUMBERS] = {SAMPLE_NUMBERS};
    loader *l = context;
    double n[NUMBERS];
    for (int i = 0; i < NUMBERS; i++) {
        if (!pl_sheet_number(sheet, columns[i], &n[i], error)) return false;
        if (!(n[i] >= (i >= COUNT) && n[i] <= (i < REAL ? UINT32_MAX : 1e18)))
            return pl_fail(error, PL_BAD_INPUT, "%s is empty or out of range", columns[i]);
    }
    double cpu_ns;
    if (!pl_sheet_number(sheet, "cpu_ns", &cpu_ns, error)) return false;
    if (pl_sheet_text(sheet, "cpu_ns") && n[TIME] != n[REAL] && n[TIME] != cpu_ns)
        return pl_fail(error, PL_BAD_INPUT,
                       "time_ns is neither real_ns nor cpu_ns; the file may be cut short");
    /* A row may have been taken out of the summary on purpose. */
    const json_t *place = json_object_get(l->places, key_of(sheet, PL_LENGTH(identity)).text);
    if (!place) return true;
    pl_sample sample = {(uint32_t)json_integer_value(place),
                        (uint32_t)n[RESTART],
                        (uint32_t)n[FIRST],
                        (uint32_t)n[COUNT],
                        (uint32_t)n[PASSES],
                        (uint64_t)n[REAL],
                        0,
                        (uint64_t)n[TIME]};
    return pl_append(&l->samples, sample, error);
}

static bool add_restarts(const loader *l, pl_error *error) {
    pl_sample *samples = l->samples.items;
    size_t count = l->samples.count;
    if (count == 0) return true;
    double *scratch = calloc(count, sizeof *scratch), real_ns = 0, time_ns = 0;
    if (!scratch) return pl_fail_memory(error);
    pl_sort_samples(samples, count);
    for (size_t first = 0, length; first < count; first += length) {
        json_t *row = json_array_get(l->rows, samples[first].variant);
        length = pl_restart_length(samples + first, count - first);
        if (first > 0 && samples[first - 1].variant != samples[first].variant)
            real_ns = time_ns = 0;
        for (size_t i = first; i < first + length; i++) {
            real_ns += (double)samples[i].real_ns;
            time_ns += (double)samples[i].time_ns;
        }
        json_array_append_new(
            json_object_get(row, "restart_ns"),
            json_real(pl_mean_solve_ns(samples + first, length, pl_midmean, scratch)));
        json_object_set_new(row, "lost_share", json_real(1 - time_ns / real_ns));
    }
    free(scratch);
    return true;
}

static bool check_restarts(const json_t *rows, const char *samples_path, pl_error *error) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        double found = (double)json_array_size(json_object_get(row, "restart_ns")),
               stated = pl_number_in(row, "restarts");
        if (found > 0 && found < stated)
            return pl_fail(error, PL_BAD_INPUT,
                           "%s has only %.0f of the %.0f restarts of %s; it may be cut short",
                           samples_path, found, stated, pl_text_in(row, "solver"));
    }
    return true;
}

/* For runs from before rows named their own. */
static void fill_in_machine(const json_t *rows, const json_t *machine) {
    pl_machine_name kind = pl_machine_kind(machine);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        if (*pl_text_in(row, "machine")) continue;
        json_object_set_new(row, "machine", json_string(kind.text));
        json_object_set_new(row, "host", json_string(pl_text_in(machine, "host")));
    }
}

static bool check_files(const char *folder, pl_error *error) {
    static const char *const names[] = {"summary.csv", "samples.csv", "meta.json"};
    if (!pl_folder_has(folder, "."))
        return pl_fail(error, PL_BAD_INPUT,
                       "%s is not a folder; a run is the folder that holds summary.csv", folder);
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
    pl_file_path path = pl_path_in(folder, "meta.json");
    json_error_t fault;
    json_t *meta = json_load_file(path.text, 0, &fault);
    if (meta ? check_version(meta, path.text, error)
             : pl_fail_at(error, path.text, (size_t)(fault.line > 0 ? fault.line : 1), "%s",
                          fault.text))
        return meta;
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

json_t *pl_load_run(const char *folder, pl_error *error) {
    static const char *const in_summary[] = {IDENTITY,   "status", "baseline",
                                             "workload", FIGURES,  NULL};
    static const char *const in_samples[] = {IDENTITY, SAMPLE_NUMBERS, NULL};
    loader l = {.rows = json_array(), .places = json_object()};
    json_t *run = json_pack("{s:o, s:o}", "folder", pl_json_text(folder), "rows", l.rows);
    pl_file_path summary = pl_path_in(folder, "summary.csv"),
                 samples = pl_path_in(folder, "samples.csv");
    bool ok = ((run && l.places) || pl_fail_memory(error)) && check_files(folder, error) &&
              read_meta(folder, run, error) &&
              pl_read_sheet(summary.text, in_summary, on_summary_row, &l, error) &&
              (json_array_size(l.rows) > 0 ||
               pl_fail(error, PL_BAD_INPUT, "%s has no rows", summary.text)) &&
              pl_read_sheet(samples.text, in_samples, on_sample_row, &l, error) &&
              add_restarts(&l, error) && check_restarts(l.rows, samples.text, error);
    if (ok) fill_in_machine(l.rows, json_object_get(json_object_get(run, "meta"), "machine"));
    json_decref(l.places);
    free(l.samples.items);
    if (ok) return run;
    json_decref(run);
    return NULL;
}
