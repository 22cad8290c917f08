#include "bench/history/series.h"

#include <math.h>

#include "bench/history/store.h"
#include "bench/statistics/steps.h"
#include "bench/system/remark.h"

/* Figures that differ in any of these are never put in one series. */
static const char *const partings[] = {"machine", "isa", "allocator", "workload"};

static json_t *series_for(json_t *by_key, const json_t *row, const char *measurement,
                          pl_metric metric) {
    json_t *series = json_pack("{s:s, s:s, s:s}", "name", pl_text_in(row, "name"), "unit",
                               pl_metric_unit(metric), "measurement", measurement);
    for (size_t i = 0; i < PL_LENGTH(partings); i++)
        json_object_set(series, partings[i], json_object_get(row, partings[i]));
    char *key = json_dumps(series, JSON_COMPACT);
    if (key && !json_object_get(by_key, key)) {
        json_object_set_new(series, "points", json_object());
        json_object_set(by_key, key, series);
    }
    json_decref(series);
    series = json_object_get(by_key, key);
    free(key);
    return series;
}

/* Until a series is settled, its points are an object by commit, and hold every run's value.
 * `about` has the commit. */
static bool add_point(json_t *by_key, const json_t *row, const json_t *about,
                      const char *measurement, pl_metric metric) {
    bool steady = *measurement && metric == PL_TIME_METRIC;
    double value = pl_number_in(row, steady ? "steady_ns" : pl_metric_column(metric));
    const char *commit = pl_text_in(about, "commit");
    if (!(value > 0)) return true;
    json_t *points = json_object_get(series_for(by_key, row, measurement, metric), "points");
    if (!json_object_get(points, commit))
        json_object_set_new(points, commit,
                            json_pack("{s:s, s:s, s:s, s:[], s:O?, s:O?}", "commit", commit,
                                      "subject", pl_text_in(about, "subject"), "date",
                                      pl_text_in(about, "date"), "runs", "low",
                                      steady ? json_object_get(row, "steady_low_ns") : NULL, "high",
                                      steady ? json_object_get(row, "steady_high_ns") : NULL));
    return json_array_append_new(json_object_get(json_object_get(points, commit), "runs"),
                                 json_real(value)) == 0;
}

static bool gather(const json_t *run, const pl_comparison *rules, json_t *by_key, pl_error *error) {
    const json_t *rows = json_object_get(run, "rows"), *meta = json_object_get(run, "meta"),
                 *revisions = json_object_get(meta, "revisions"),
                 *began = json_object_get(meta, "began");
    const char *measurement = !revisions ? ""
                                         : pl_text("%.19s.%09.0f", pl_text_in(began, "time"),
                                                   pl_number_in(began, "nanosecond"));
    json_t *by_commit = json_object();
    for (size_t i = 0; i < json_array_size(revisions); i++)
        json_object_set(by_commit, pl_text_in(json_array_get(revisions, i), "commit"),
                        json_array_get(revisions, i));
    bool ok = by_commit;
    for (size_t i = 0; ok && i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i),
                     *about = revisions ? json_object_get(by_commit, pl_text_in(row, "commit"))
                              : pl_row_is_current(row) ? json_object_get(run, "history")
                                                       : NULL;
        const char *name = pl_text_in(row, "name"), *status = pl_text_in(row, "status");
        if (!about || !pl_passes_filters(rules->filters, name)) continue;
        if (strcmp(status, "ok") != 0 && strcmp(status, "skipped") != 0)
            pl_remark("puzzlelab: note: %s has no figure at %s, where its status is %s", name,
                      pl_text_in(about, "commit"), status);
        ok = add_point(by_key, row, about, measurement, rules->metric);
    }
    json_decref(by_commit);
    return ok || pl_fail_memory(error);
}

/* The typical standard error of the points' logarithms, as pl_find_levels takes it. */
static double error_of(const json_t *series, const json_t *points, double *room) {
    static const double OF_COUNTS = 1e-6, OF_MEMORY = 0.01;
    const char *unit = pl_text_in(series, "unit");
    size_t count = json_array_size(points);
    if (!*pl_text_in(series, "measurement")) return 0;
    if (strcmp(unit, pl_metric_unit(PL_TIME_METRIC)) != 0)
        return strcmp(unit, pl_metric_unit(PL_MEMORY_METRIC)) == 0 ? OF_MEMORY : OF_COUNTS;
    for (size_t i = 0; i < count; i++) {
        const json_t *point = json_array_get(points, i);
        room[i] =
            pl_error_of((pl_interval){0, pl_number_in(point, "low"), pl_number_in(point, "high")});
        if (isnan(room[i])) return 0;
    }
    return fmax(OF_COUNTS, pl_median(room, count));
}

/* `room` holds a value for each run. */
static double settle_point(json_t *point, double *room) {
    const json_t *runs = json_object_get(point, "runs");
    size_t count = json_array_size(runs);
    for (size_t i = 0; i < count; i++) room[i] = json_real_value(json_array_get(runs, i));
    double value = pl_median(room, count);
    json_object_set_new(point, "runs", json_integer((json_int_t)count));
    json_object_set_new(point, "value", json_real(value));
    return value;
}

static bool settle(json_t *series, size_t runs, const pl_comparison *rules, pl_error *error) {
    runs += json_object_size(json_object_get(series, "points"));
    double threshold = *pl_text_in(series, "measurement") && !rules->threshold_was_given
                           ? PL_THRESHOLD_AMONG_COMMITS
                           : rules->threshold;
    double *values = calloc((2 + PL_STEP_SCRATCH) * (runs + 1), sizeof *values);
    if (!values) return pl_fail_memory(error);
    double *levels = values + runs, *scratch = levels + runs;
    json_t *points = json_array(), *point;
    const char *commit;
    size_t count = 0;
    json_object_foreach(json_object_get(series, "points"), commit, point) {
        values[count++] = settle_point(point, scratch);
        json_array_append(points, point);
    }
    pl_find_levels(values, count, error_of(series, points, scratch), threshold, levels, scratch);
    for (size_t i = 0; i < count; i++) {
        point = json_array_get(points, i);
        json_object_set_new(point, "level", json_real(levels[i]));
        json_object_set_new(point, "step",
                            i > 0 && levels[i] != levels[i - 1]
                                ? json_real(levels[i] / levels[i - 1])
                                : json_null());
    }
    free(values);
    return json_object_set_new(series, "points", points) == 0 || pl_fail_memory(error);
}

json_t *pl_series_of(const json_t *runs, const pl_comparison *rules, pl_error *error) {
    json_t *by_key = json_object(), *all = json_array(), *series;
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(runs); i++)
        ok = gather(json_array_get(runs, i), rules, by_key, error);
    const char *key;
    json_object_foreach(by_key, key, series) {
        ok = ok && settle(series, json_array_size(runs), rules, error) &&
             (json_array_append(all, series) == 0 || pl_fail_memory(error));
    }
    json_decref(by_key);
    if (ok) return all;
    json_decref(all);
    return NULL;
}

json_t *pl_history_series(const char *store, const pl_comparison *rules, pl_error *error) {
    json_t *runs = pl_history_load(store, error),
           *all = runs ? pl_series_of(runs, rules, error) : NULL;
    json_decref(runs);
    if (!all || json_array_size(all) > 0) return all;
    pl_error_set(error, PL_BAD_INPUT, "%s has no %s for this selection", store,
                 rules->metric == PL_INSTRUCTIONS_METRIC ? "instruction counts"
                 : rules->metric == PL_MEMORY_METRIC     ? "peak memory"
                                                         : "times");
    json_decref(all);
    return NULL;
}
