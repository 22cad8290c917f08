/* Reads summary.csv. */
#include <inttypes.h>
#include <math.h>
#include <strings.h>
#include <xxhash.h>

#include "bench/runs/loader.h"

enum { MOST_ROWS = 200000, MOST_REQUIRED = 32 };

static const char *const identity[] = {PL_IDENTITY};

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
    pl_loader *l = context;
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

/* A solver's name follows from its columns. A whole command must never be paired with a solve. */
static void name_row(json_t *row) {
    if (pl_row_is_of_a_program(row) && *pl_text_in(row, "name")) return;
    double size = pl_number_in(row, "size");
    pl_case c = {.puzzle = pl_text_in(row, "puzzle"),
                 .family = pl_text_in(row, "family"),
                 .size = isnan(size) ? "" : pl_text("%.0f", size),
                 .params = pl_text_in(row, "params"),
                 .seed = pl_text_in(row, "seed")};
    bool startup =
             !pl_row_is_of_a_program(row) && strcmp(pl_text_in(row, "metric"), "command") == 0,
         raced = json_is_true(json_object_get(row, "raced"));
    json_object_set_new(row, "name",
                        json_sprintf("%s%s", startup ? "startup/" : "",
                                     pl_name_benchmark(&c, pl_text_in(row, "solver"),
                                                       raced ? pl_text_in(row, "isa") : "")));
}

const json_t *pl_place_of_row(const pl_loader *l, const pl_sheet *sheet) {
    return json_object_get(l->places, key_of(sheet, PL_LENGTH(identity)).text);
}

bool pl_load_summary(const char *folder, pl_loader *l, pl_error *error) {
    const char *path = pl_path_in(folder, "summary.csv"), *required[MOST_REQUIRED] = {PL_IDENTITY},
               **next = required + PL_LENGTH(identity);
    for (const pl_column *column = pl_summary_columns; column->name; column++)
        if (column->required) *next++ = column->name;
    if (!pl_read_sheet(path, required, on_summary_row, l, error)) return false;
    for (size_t i = 0; i < json_array_size(l->rows); i++) name_row(json_array_get(l->rows, i));
    return json_array_size(l->rows) > 0 || pl_fail(error, PL_BAD_INPUT, "%s has no rows", path);
}
