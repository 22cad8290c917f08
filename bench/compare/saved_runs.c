#include "bench/compare/saved_runs.h"

#include <math.h>

#include "bench/runs/names.h"

typedef struct {
    pl_comparison *comparison;
    double drift, confidence;
    json_t *by_name[PL_SIDES];
} judge;

static pl_interval time_of(const json_t *row) {
    return (pl_interval){pl_number_in(row, "median_ns"), pl_number_in(row, "ci_low_ns"),
                         pl_number_in(row, "ci_high_ns")};
}

static bool agree(const json_t *const rows[PL_SIDES], const char *column) {
    return json_equal(json_object_get(rows[PL_BASE], column),
                      json_object_get(rows[PL_NEW], column));
}

static bool both_ran(const json_t *const rows[PL_SIDES], pl_pair *pair) {
    const char *failures[PL_SIDES] = {0}, *skips[PL_SIDES] = {0};
    char causes[PL_SIDES][PL_CASE_TEXT_BYTES];
    for (int side = 0; side < PL_SIDES; side++) {
        const char *status = pl_text_in(rows[side], "status"),
                   *detail = pl_text_in(rows[side], "detail");
        snprintf(causes[side], sizeof causes[side], "%s%s%s", status, *detail ? ": " : "", detail);
        if (strcmp(status, "skipped") == 0)
            skips[side] = detail;
        else if (rows[side] && strcmp(status, "ok") != 0)
            failures[side] = causes[side];
    }
    return pl_pair_ran(pair, failures, skips);
}

static void rate_times(const judge *j, const json_t *const rows[PL_SIDES], pl_pair *pair) {
    /* One measurement has not drifted from itself. */
    bool one = agree(rows, "median_ns") && agree(rows, "ci_low_ns") && agree(rows, "ci_high_ns");
    pair->ratio = one ? (pl_interval){1, 1, 1}
                      : pl_unpaired_ratio(time_of(rows[PL_NEW]), time_of(rows[PL_BASE]), j->drift,
                                          j->confidence);
    pair->verdict = pl_judge_ratio(pair->ratio, j->comparison->threshold);
}

static bool add_row(const judge *j, const char *name, pl_error *error) {
    static const char *const settings[] = {"isa", "allocator"};
    const json_t *const rows[PL_SIDES] = {json_object_get(j->by_name[PL_BASE], name),
                                          json_object_get(j->by_name[PL_NEW], name)};
    pl_pair *pair = pl_comparison_add(j->comparison, name, rows[PL_BASE], rows[PL_NEW], error);
    if (!pair) return false;
    if (rows[PL_BASE] && rows[PL_NEW] && !agree(rows, "machine"))
        return pl_fail(
            error, PL_BAD_INPUT,
            "%.300s was measured on different machines, '%.300s' and '%.300s', so it cannot be "
            "rated; 'report' shows such runs side by side",
            name, pl_text_in(rows[PL_BASE], "machine"), pl_text_in(rows[PL_NEW], "machine"));
    double figures[PL_SIDES];
    for (int side = 0; side < PL_SIDES; side++)
        pair->figures[side] = figures[side] =
            pl_number_in(rows[side], j->comparison->counted ? "instructions" : "median_ns");
    if (!both_ran(rows, pair)) return true;
    if (!agree(rows, "workload")) {
        pair->verdict = PL_CHANGED;
        pl_pair_note(pair, "the workloads differ, so it is not rated");
        return true;
    }
    for (size_t i = 0; i < PL_LENGTH(settings); i++)
        if (!agree(rows, settings[i]))
            pl_pair_note(pair, "the %s went from %s to %s", settings[i],
                         pl_text_in(rows[PL_BASE], settings[i]),
                         pl_text_in(rows[PL_NEW], settings[i]));
    if (!j->comparison->counted)
        rate_times(j, rows, pair);
    else if (figures[PL_BASE] > 0 && figures[PL_NEW] > 0)
        pl_pair_count(pair, figures, j->comparison->threshold);
    else
        return pl_fail(error, PL_BAD_INPUT,
                       "%.300s has no instruction count in one of the runs; make "
                       "both with 'bench --metric instructions'",
                       name);
    return true;
}

static bool index_rows(const judge *j, const json_t *run, json_t *by_name, pl_error *error) {
    const json_t *rows = json_object_get(run, "rows");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        pl_benchmark_name name = pl_name_row(json_array_get(rows, i));
        if (pl_comparison_wants(j->comparison, name.text) &&
            json_object_set(by_name, name.text, json_array_get(rows, i)) != 0)
            return pl_fail_memory(error);
    }
    return true;
}

bool pl_compare_runs(json_t *const runs[PL_SIDES], double drift, pl_comparison *comparison,
                     pl_error *error) {
    judge j = {comparison, drift, 0, {json_object(), json_object()}};
    if (comparison->counted)
        snprintf(comparison->method, sizeof comparison->method,
                 "The runs were not interleaved, which instruction counts do not need.");
    else
        snprintf(comparison->method, sizeof comparison->method,
                 "The runs were not interleaved, so each interval allows for a drift of %g%%, and "
                 "more among "
                 "many benchmarks. 'gate' sees far smaller changes.",
                 100 * drift);
    bool ok = index_rows(&j, runs[PL_BASE], j.by_name[PL_BASE], error) &&
              index_rows(&j, runs[PL_NEW], j.by_name[PL_NEW], error);
    j.confidence = pl_confidence_among(
        json_object_size(j.by_name[PL_NEW]) ? json_object_size(j.by_name[PL_NEW]) : 1);
    const char *name;
    json_t *row;
    json_object_foreach(j.by_name[PL_NEW], name, row) ok = ok && add_row(&j, name, error);
    json_object_foreach(j.by_name[PL_BASE], name, row) ok =
        ok && (json_object_get(j.by_name[PL_NEW], name) || add_row(&j, name, error));
    json_decref(j.by_name[PL_BASE]);
    json_decref(j.by_name[PL_NEW]);
    return ok;
}
