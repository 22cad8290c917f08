#include "bench/runs/load.h"

#include <inttypes.h>
#include <math.h>
#include <strings.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "bench/runs/columns.h"
#include "bench/runs/folder.h"
#include "bench/runs/host.h"
#include "bench/runs/import.h"
#include "bench/runs/meta.h"
#include "bench/system/sheet.h"
#include "bench/system/text.h"

enum { MOST_ROWS = 200000, MOST_SAMPLES = 20000000, MOST_META_MIB = 64 };

static const char *const identity[] = {PL_IDENTITY};

typedef struct {
    json_t *rows;
    /* From a row's identity to its index; and, less the isa, to the first such row's. */
    json_t *places;
    pl_samples samples;
} loader;

typedef struct {
    char text[24];
} row_key;

/* How much of a cell counts. A spreadsheet may have given a whole number a fraction of zeros. */
static int telling_length(const char *text) {
    size_t digits = strspn(text, "0123456789");
    bool padded = digits > 0 && text[digits] && strchr(".,", text[digits]) &&
                  !text[digits + 1 + strspn(text + digits + 1, "0")];
    return (int)(padded ? digits : strlen(text));
}

/* Of the side or else the commit, and the first `columns` of the identity. */
static row_key key_of(const pl_sheet *sheet, size_t columns) {
    const char *side = pl_sheet_text(sheet, "side");
    if (!side || !*side) side = pl_sheet_text(sheet, "commit");
    uint64_t hash = XXH3_64bits(side, side ? strlen(side) : 0);
    for (size_t i = 0; i < columns; i++) {
        const char *text = pl_sheet_text(sheet, identity[i]);
        bool whole = strcmp(identity[i], "size") == 0 || strcmp(identity[i], "seed") == 0;
        hash = XXH3_64bits_withSeed(text, whole ? (size_t)telling_length(text) : strlen(text),
                                    hash + 1);
    }
    row_key key;
    snprintf(key.text, sizeof key.text, "%" PRIx64, hash);
    return key;
}

static bool read_status(const pl_sheet *sheet, pl_status_code *status, pl_error *error) {
    pl_names valid = {0};
    for (*status = PL_OK; *status < PL_STATUS_CODES; ++*status) {
        if (strcmp(pl_sheet_text(sheet, "status"), pl_status_name(*status)) == 0) return true;
        pl_names_add(&valid, pl_status_name(*status));
    }
    return pl_fail_unknown(error, "status", pl_sheet_text(sheet, "status"), &valid);
}

static bool check_interval(const json_t *row, const char *value, const char *low, const char *high,
                           bool needed, pl_error *error) {
    double middle = pl_number_in(row, value), least = pl_number_in(row, low),
           most = pl_number_in(row, high);
    /* Too few rounds give no interval. */
    if (isnan(least) && isnan(most) &&
        (isnan(middle) ? !needed : middle > 0 && pl_number_in(row, "restarts") < PL_FEWEST_ROUNDS))
        return true;
    return (0 < least && least <= middle && middle <= most) ||
           pl_fail(error, PL_BAD_INPUT, "an ok row needs 0 < %s <= %s <= %s", low, value, high);
}

static bool read_cell(pl_sheet *sheet, const pl_column *column, bool ok, json_t *row,
                      pl_error *error) {
    const char *text = pl_sheet_text(sheet, column->name);
    double number;
    if (column->kind == PL_TEXT) {
        json_object_set_new(row, column->name, json_string(text ? text : ""));
    } else if (column->kind == PL_FLAG) {
        json_object_set_new(row, column->name, json_boolean(!text || strcasecmp(text, "yes") == 0));
    } else {
        if (!pl_sheet_number(sheet, column->name, &number, error)) return false;
        bool known = !isnan(number) && (ok || column->kind != PL_FIGURE);
        json_object_set_new(row, column->name, known ? json_real(number) : json_null());
    }
    return true;
}

bool pl_row_is_of_a_program(const json_t *row) {
    const char *puzzle = pl_text_in(row, "puzzle");
    return strcmp(puzzle, PL_COMMAND) == 0 || strcmp(puzzle, PL_GBENCH) == 0;
}

static bool read_cells(pl_sheet *sheet, json_t *row, pl_error *error) {
    static const pl_names metrics = {{"time", "command"}, 2};
    pl_status_code status;
    double size;
    if (!read_status(sheet, &status, error)) return false;
    for (size_t i = 0; i < PL_LENGTH(identity); i++)
        json_object_set_new(row, identity[i], json_string(pl_sheet_text(sheet, identity[i])));
    for (const pl_column *column = pl_summary_columns; column->name; column++)
        if (!read_cell(sheet, column, status == PL_OK, row, error)) return false;
    const char *seed = pl_sheet_text(sheet, "seed"), *metric = pl_text_in(row, "metric");
    json_object_set_new(row, "seed", json_stringn(seed, (size_t)telling_length(seed)));
    if (*metric && !pl_names_have(&metrics, metric))
        return pl_fail_unknown(error, "metric", metric, &metrics);
    if (!pl_sheet_number(sheet, "size", &size, error)) return false;
    bool sized = pl_row_is_of_a_program(row) || status == PL_UNMEASURED
                     ? isnan(size) || (size < 1e16 && size == floor(size))
                     : size <= UINT32_MAX && size == floor(size);
    if (!sized || !*pl_text_in(row, "puzzle") || !*pl_text_in(row, "solver"))
        return pl_fail(error, PL_BAD_INPUT, "a row needs a puzzle, a solver and a whole size");
    json_object_set_new(row, "size", isnan(size) ? json_null() : json_integer((json_int_t)size));
    return check_interval(row, "median_ns", "ci_low_ns", "ci_high_ns", status == PL_OK, error) &&
           check_interval(row, "speedup", "speedup_low", "speedup_high", false, error);
}

static bool on_summary_row(void *context, pl_sheet *sheet, pl_error *error) {
    loader *l = context;
    json_int_t index = (json_int_t)json_array_size(l->rows);
    if (index == MOST_ROWS)
        return pl_fail(error, PL_BAD_INPUT, "a run can have at most %d rows", MOST_ROWS);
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
    json_object_update_new(row, json_pack("{s:[], s:[], s:[], s:{}}", "restart_ns",
                                          "restart_cpu_ns", "restart_bytes", "counters"));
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
        if (i < REAL && n[i] != floor(n[i]))
            return pl_fail(error, PL_BAD_INPUT,
                           "%s is no whole number; save the file without marks between thousands",
                           columns[i]);
    }
    double cpu_ns, layout, bytes;
    if (!pl_sheet_number(sheet, "cpu_ns", &cpu_ns, error) ||
        !pl_sheet_number(sheet, "layout", &layout, error) ||
        !pl_sheet_number(sheet, "memory_bytes", &bytes, error))
        return false;
    if (pl_sheet_text(sheet, "cpu_ns") && n[TIME] != n[REAL] && n[TIME] != cpu_ns)
        return pl_fail(error, PL_BAD_INPUT,
                       "time_ns is neither real_ns nor cpu_ns; the file may be cut short");
    /* A row may have been taken out of the summary on purpose. */
    const json_t *place = json_object_get(l->places, key_of(sheet, PL_LENGTH(identity)).text);
    if (!place) return true;
    pl_sample sample = {.variant = (uint32_t)json_integer_value(place),
                        .round = (uint32_t)n[RESTART],
                        .layout = layout > 0,
                        .count = (uint32_t)n[COUNT],
                        .passes = (uint32_t)n[PASSES],
                        .real_ns = (uint64_t)n[REAL],
                        .cpu_ns = (uint64_t)fmin(fmax(cpu_ns, 0), 1e18),
                        .time_ns = (uint64_t)n[TIME],
                        .memory_bytes = (uint64_t)fmin(fmax(bytes, 0), 1e18)};
    return l->samples.count < MOST_SAMPLES
               ? pl_append(&l->samples, sample, error)
               : pl_fail(error, PL_BAD_INPUT, "a run can have at most %d samples", MOST_SAMPLES);
}

static bool on_counter_row(void *context, pl_sheet *sheet, pl_error *error) {
    const loader *l = context;
    const json_t *place = json_object_get(l->places, key_of(sheet, PL_LENGTH(identity)).text);
    double value;
    if (!pl_sheet_any_number(sheet, "value", &value, error)) return false;
    if (place)
        json_object_set_new(
            json_object_get(json_array_get(l->rows, (size_t)json_integer_value(place)), "counters"),
            pl_sheet_text(sheet, "counter"), json_real(value));
    return true;
}

static int by_row_and_round(const void *left, const void *right) {
    const pl_sample *a = left, *b = right;
    if (a->variant != b->variant) return a->variant < b->variant ? -1 : 1;
    return (a->round > b->round) - (a->round < b->round);
}

static void add_rounds(const loader *l) {
    if (l->samples.count == 0) return;
    const pl_sample *end = l->samples.items + l->samples.count;
    qsort(l->samples.items, l->samples.count, sizeof *end, by_row_and_round);
    pl_round_total total = {0};
    double real_ns = 0, time_ns = 0, cpu_ns = 0;
    for (const pl_sample *s = l->samples.items; s < end; s++) {
        json_t *row = json_array_get(l->rows, s->variant);
        pl_add_sample(&total, s);
        real_ns += (double)s->real_ns;
        cpu_ns += (double)s->cpu_ns;
        time_ns += (double)s->time_ns;
        if (s->layout) json_object_set_new(row, "laid_out", json_true());
        if (s + 1 < end && by_row_and_round(s, s + 1) == 0) continue;
        json_array_append_new(json_object_get(row, "restart_ns"), json_real(pl_mean_ns(total)));
        json_array_append_new(json_object_get(row, "restart_bytes"),
                              json_real(pl_peak_bytes_of(total)));
        json_object_set_new(row, "lost_share", json_real(1 - time_ns / real_ns));
        json_array_append_new(json_object_get(row, "restart_cpu_ns"),
                              json_real(cpu_ns / total.calls));
        total = (pl_round_total){0};
        cpu_ns = 0;
        if (s + 1 < end && s[1].variant != s->variant) real_ns = time_ns = 0;
    }
}

/* A solver's name follows from its columns. A whole command must never be paired with a solve. */
static void name_row(json_t *row) {
    if (pl_row_is_of_a_program(row) && *pl_text_in(row, "name")) return;
    char size[24] = "";
    if (!isnan(pl_number_in(row, "size")))
        snprintf(size, sizeof size, "%.0f", pl_number_in(row, "size"));
    pl_case c = {.puzzle = pl_text_in(row, "puzzle"),
                 .family = pl_text_in(row, "family"),
                 .size = size,
                 .params = pl_text_in(row, "params"),
                 .seed = pl_text_in(row, "seed")};
    bool startup =
             !pl_row_is_of_a_program(row) && strcmp(pl_text_in(row, "metric"), "command") == 0,
         raced = json_is_true(json_object_get(row, "raced"));
    json_object_set_new(row, "name",
                        json_sprintf("%s%s", startup ? "startup/" : "",
                                     pl_name_benchmark(&c, pl_text_in(row, "solver"),
                                                       raced ? pl_text_in(row, "isa") : "")
                                         .text));
}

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

static bool check_restarts(const json_t *rows, const char *samples_path, pl_error *error) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        double found = (double)json_array_size(json_object_get(row, "restart_ns")),
               stated = pl_number_in(row, "restarts");
        if (found > 0 && found < stated)
            return pl_fail(error, PL_BAD_INPUT,
                           "%s has only %.0f of the %.0f restarts of %s; it may be cut short",
                           samples_path, found, stated, pl_text_in(row, "solver"));
        /* A point that was taken for a mark between thousands moves a figure a thousandfold. */
        double least = INFINITY, most = 0, time = pl_number_in(row, "median_ns");
        for (size_t round = 0; round < (size_t)found; round++) {
            double ns =
                json_number_value(json_array_get(json_object_get(row, "restart_ns"), round));
            least = fmin(least, ns), most = fmax(most, ns);
        }
        if (found > 0 && (time > 100 * most || time < least / 100))
            return pl_fail(error, PL_BAD_INPUT,
                           "%s does not bear out the %g ns of %s in row %zu of the summary; a "
                           "spreadsheet may have taken a point for a mark between thousands",
                           samples_path, time, pl_text_in(row, "solver"), i + 1);
    }
    return true;
}

/* For rows that do not name their own, such as imported ones. */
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
    pl_file_path path = pl_path_in(folder, "meta.json");
    struct stat status;
    if (stat(path.text, &status) == 0 && status.st_size >> 20 >= MOST_META_MIB) {
        pl_error_set(error, PL_BAD_INPUT, "%s is larger than %d MiB", path.text, MOST_META_MIB);
        return NULL;
    }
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

static bool read_tables(const char *folder, loader *l, pl_error *error) {
    enum { MOST_REQUIRED = 32 };
    const char *in_summary[MOST_REQUIRED] = {PL_IDENTITY},
               **next = in_summary + PL_LENGTH(identity);
    for (const pl_column *column = pl_summary_columns; column->name; column++)
        if (column->required) *next++ = column->name;
    pl_file_path summary = pl_path_in(folder, "summary.csv"),
                 samples = pl_path_in(folder, "samples.csv");
    if (!pl_read_sheet(summary.text, in_summary, on_summary_row, l, error)) return false;
    if (json_array_size(l->rows) == 0)
        return pl_fail(error, PL_BAD_INPUT, "%s has no rows", summary.text);
    if (!pl_read_sheet(samples.text, (const char *[]){PL_IDENTITY, SAMPLE_NUMBERS, NULL},
                       on_sample_row, l, error))
        return false;
    add_rounds(l);
    for (size_t i = 0; i < json_array_size(l->rows); i++) name_row(json_array_get(l->rows, i));
    return check_restarts(l->rows, samples.text, error) &&
           (!pl_folder_has(folder, "counters.csv") ||
            pl_read_sheet(pl_path_in(folder, "counters.csv").text,
                          (const char *[]){PL_IDENTITY, "counter", "value", NULL}, on_counter_row,
                          l, error));
}

pl_file_path pl_run_folder(const char *folder) {
    pl_file_path path = pl_path_in(folder, PL_GATE_RUN);
    if (pl_folder_has(folder, "meta.json") || !pl_folder_has(path.text, "meta.json"))
        snprintf(path.text, sizeof path.text, "%s", folder);
    return path;
}

static json_t *load_folder(const char *folder, pl_error *error) {
    pl_file_path own = pl_run_folder(folder);
    folder = own.text;
    loader l = {.rows = json_array(), .places = json_object()};
    json_t *run = json_pack("{s:o, s:o}", "folder", pl_json_text(folder), "rows", l.rows);
    bool ok = ((run && l.places) || pl_fail_memory(error)) && check_files(folder, error) &&
              read_meta(folder, run, error) && read_tables(folder, &l, error);

    if (ok) mark_superseded(run);
    json_decref(l.places);
    free(l.samples.items);
    if (ok) return run;
    json_decref(run);
    return NULL;
}

json_t *pl_load_run(const char *path, pl_error *error) {
    struct stat status;
    json_t *run = stat(path, &status) == 0 && !S_ISDIR(status.st_mode) ? pl_import_run(path, error)
                                                                       : load_folder(path, error);
    if (run)
        fill_in_machine(json_object_get(run, "rows"),
                        json_object_get(json_object_get(run, "meta"), "machine"));
    return run;
}
