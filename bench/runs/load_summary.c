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
    bool has_fraction = digits > 0 && (text[digits] == '.' || text[digits] == ',');
    if (!has_fraction) return (int)strlen(text);
    const char *fraction = text + digits + 1;
    bool only_zeros = strspn(fraction, "0") == strlen(fraction);
    return (int)(only_zeros ? digits : strlen(text));
}

/* Of the side or else the commit, the figure, and the first `columns` of the identity. */
static row_key key_of(const pl_sheet *sheet, size_t columns) {
    const char *side = pl_sheet_text(sheet, "side");
    if (!side || !*side) side = pl_sheet_text(sheet, "commit");
    uint64_t hash = XXH3_64bits(side, side ? strlen(side) : 0);
    const char *figure = pl_sheet_text(sheet, "figure");
    hash = pl_hash_text(figure ? figure : "", hash);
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

static bool read_status(const char *text, pl_status_code *status, pl_error *error) {
    pl_names valid = {0};
    for (*status = PL_OK; *status < PL_STATUS_CODES; ++*status) {
        if (strcmp(text, pl_status_name(*status)) == 0) return true;
        pl_names_add(&valid, pl_status_name(*status));
    }
    return pl_fail_unknown(error, "status", text, &valid);
}

/* A later release may have codes of its own. */
static pl_reason reason_coded(const char *code) {
    for (pl_reason reason = 0; reason < PL_REASONS; reason++)
        if (strcmp(code, pl_reasons[reason].code) == 0) return reason;
    return PL_NO_REASON;
}

/* For a run without the column `reason`. These are the sentences that such runs hold, so they never
 * change, whatever becomes of those in pl_reasons. */
static pl_reason reason_told(const char *detail) {
    static const char *const sentences[] = {
        [PL_OUT_OF_TIME] = "no round finished within --time-limit",
        [PL_STILL_RUNNING] = "its first run had not ended",
        [PL_ONLY_IN_BASE] = "only the base has it",
        [PL_OTHER_INSTANCES] = "the sides make different instances",
        [PL_UNKNOWN_HERE] = "the puzzlelab that runs this gate lacks it, so it is not measured",
        [PL_NO_CONTROL] = "--time-limit left no time to look for costs that only a long run meets",
        [PL_SLOW_FIRST_RUN] =
            ("its first run took far longer than the later ones, which may find the work done; "
             "--prepare can undo it before each run, or --setup warm it up"),
        [PL_REMEMBERS_ANSWERS] =
            ("it seems to remember answers from earlier calls, so in this case only a process's "
             "first meeting with each instance is timed"),
        [PL_WAITS] = "it waits for something, so these are real times, not CPU times",
        [PL_RUNS_FAILED] = "some of its runs failed, and hyperfine was told to time them too",
    };
    for (size_t reason = 0; reason < PL_LENGTH(sentences); reason++)
        if (pl_same_text(detail, sentences[reason])) return (pl_reason)reason;
    return PL_NO_REASON;
}

/* The row is still blank here, and has the cells of the columns before this one. */
static bool read_cell(pl_sheet *sheet, const pl_column *column, pl_row *row, pl_error *error) {
    void *field = pl_field_at(row, column);
    if (pl_holds_numbers(column)) {
        if (!pl_sheet_number(sheet, column->name, field, error)) return false;
        *(double *)field = pl_number_at(row, column);
        return true;
    }
    const char *text = pl_sheet_text(sheet, column->name);
    bool filled = text && *text;
    switch (column->type) {
    case PL_STATUS_CELL:
        return read_status(text ? text : "", &row->status, error);
    case PL_REASON_CELL:
        row->reason = text ? reason_coded(text) : reason_told(row->detail);
        return true;
    case PL_FLAG_CELL:
        /* A run without a later column is from before what that tells of. */
        *(bool *)field = text ? strcasecmp(text, "yes") == 0 : column->presence != PL_LATER_COLUMN;
        return true;
    case PL_SIDE_CELL:
        if (filled) row->side = strcmp(text, pl_side_name(PL_BASE)) == 0 ? PL_BASE : PL_NEW;
        return true;
    default:
        if (filled) *(const char **)field = pl_text("%s", text);
        return true;
    }
}

/* A user's function may be called "command" too, but it has a role. */
static pl_row_kind kind_of(const pl_row *row) {
    bool named_so = strcmp(row->puzzle, PL_COMMAND) == 0 || strcmp(row->puzzle, PL_GBENCH) == 0;
    return named_so && !*row->role ? PL_PROGRAM_ROW : PL_SOLVER_ROW;
}

static bool size_suits(const pl_row *row, double size) {
    bool has_instances = row->kind == PL_SOLVER_ROW && row->status != PL_UNMEASURED;
    if (isnan(size)) return !has_instances;
    if (size != floor(size)) return false;
    return has_instances ? size <= UINT32_MAX : size < 1e16;
}

/* Spells the size and the seed as the lab does, whatever a spreadsheet made of them. */
static bool settle_identity(pl_sheet *sheet, pl_row *row, pl_error *error) {
    double size;
    if (!pl_sheet_number(sheet, "size", &size, error)) return false;
    if (!size_suits(row, size) || !*row->puzzle || !*row->solver)
        return pl_fail(error, PL_BAD_INPUT, "a row needs a puzzle, a solver and a whole size");
    const char *const whole[][2] = {{"size", row->size}, {"seed", row->seed}};
    for (size_t i = 0; i < PL_LENGTH(whole); i++)
        if (strspn(whole[i][1], "0123456789") != (size_t)telling_length(whole[i][1]))
            return pl_fail(error, PL_BAD_INPUT,
                           "%s is '%.40s'; a spreadsheet may have shortened it, so save that "
                           "column with all its digits",
                           whole[i][0], whole[i][1]);
    if (!isnan(size)) row->size = pl_text("%" PRIu64, (uint64_t)size);
    row->seed = pl_text("%.*s", telling_length(row->seed), row->seed);
    return true;
}

static bool is_empty(pl_interval interval) {
    return isnan(interval.value) && isnan(interval.low) && isnan(interval.high);
}

static bool is_sound(pl_interval interval, double rounds) {
    bool open = isnan(interval.low) && isnan(interval.high);
    if (open) return interval.value > 0 && rounds < PL_FEWEST_ROUNDS;
    return 0 < interval.low && interval.low <= interval.value && interval.value <= interval.high;
}

static bool check_intervals(const pl_row *row, pl_error *error) {
    if (row->status != PL_OK) return true;
    if (!is_sound(row->time_ns, row->restarts))
        return pl_fail(error, PL_BAD_INPUT,
                       "an ok row needs 0 < ci_low_ns <= median_ns <= ci_high_ns");
    if (!is_empty(row->speedup) && !is_sound(row->speedup, row->restarts))
        return pl_fail(error, PL_BAD_INPUT,
                       "an ok row needs 0 < speedup_low <= speedup <= speedup_high");
    return true;
}

static bool read_row(pl_sheet *sheet, pl_row *row, pl_error *error) {
    static const pl_names metrics = {{"time", "command"}, 2};
    *row = pl_blank_row();
    for (const pl_column *column = pl_summary_columns; column->name; column++)
        if (!read_cell(sheet, column, row, error)) return false;
    row->kind = kind_of(row);
    if (*row->metric && !pl_names_have(&metrics, row->metric))
        return pl_fail_unknown(error, "metric", row->metric, &metrics);
    return settle_identity(sheet, row, error) && check_intervals(row, error);
}

static bool on_summary_row(void *context, pl_sheet *sheet, pl_error *error) {
    pl_loader *l = context;
    if (l->rows->count == MOST_ROWS)
        return pl_fail(error, PL_BAD_INPUT, "a run can have at most %d rows", MOST_ROWS);
    pl_row row;
    if (!read_row(sheet, &row, error)) return false;

    row_key whole = key_of(sheet, PL_LENGTH(identity));
    row_key without_isa = key_of(sheet, PL_LENGTH(identity) - 1);
    if (pl_place_of(l->places, whole.text) != PL_NOWHERE)
        return pl_fail(error, PL_BAD_INPUT, "this case and solver already have a row");
    size_t namesake = pl_place_of(l->places, without_isa.text);
    row.raced = namesake != PL_NOWHERE;
    if (row.raced) l->rows->items[namesake].raced = true;
    pl_set_place(l->places, whole.text, l->rows->count);
    pl_set_place(l->places, without_isa.text, l->rows->count);
    return pl_append(l->rows, row, error);
}

/* A solver's name follows from its columns. A whole command must never be paired with a solve. */
static void name_row(pl_row *row) {
    if (row->kind == PL_PROGRAM_ROW && *row->name) return;
    pl_case c = {.puzzle = row->puzzle,
                 .family = row->family,
                 .size = row->size,
                 .params = row->params,
                 .seed = row->seed};
    bool startup = row->kind == PL_SOLVER_ROW && strcmp(row->metric, "command") == 0;
    row->name = pl_name_benchmark(&c, row->solver, row->raced ? row->isa : "");
    if (startup) row->name = pl_text("startup/%s", row->name);
}

pl_row *pl_summary_row_of(const pl_loader *l, const pl_sheet *sheet) {
    size_t place = pl_place_of(l->places, key_of(sheet, PL_LENGTH(identity)).text);
    return place == PL_NOWHERE ? NULL : &l->rows->items[place];
}

bool pl_load_summary(const char *folder, pl_loader *l, pl_error *error) {
    const char *path = pl_path_in(folder, "summary.csv");
    const char *required[MOST_REQUIRED] = {0};
    size_t count = 0;
    for (const pl_column *column = pl_summary_columns; column->name; column++)
        if (column->presence == PL_REQUIRED_COLUMN) required[count++] = column->name;
    if (!pl_read_sheet(path, required, on_summary_row, l, error)) return false;
    if (l->rows->count == 0) return pl_fail(error, PL_BAD_INPUT, "%s has no rows", path);
    for (size_t i = 0; i < l->rows->count; i++) name_row(&l->rows->items[i]);
    return true;
}
