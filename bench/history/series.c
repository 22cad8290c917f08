#include "bench/history/series.h"

#include "bench/history/store.h"
#include "bench/statistics/steps.h"
#include "bench/system/remark.h"

/* Figures that differ in any of these are never put in one series. */
static const char *const partings[] = {"machine", "isa", "allocator", "workload"};

static json_t *series_for(json_t *by_key, const json_t *row, const char *name, pl_metric metric) {
    json_t *series = json_pack("{s:s, s:s}", "name", name, "unit", pl_metric_unit(metric));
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

/* Until a series is settled, its points are an object by commit, and hold every run's value. */
static bool gather(const json_t *run, const pl_comparison *rules, json_t *by_key, pl_error *error) {
    const json_t *rows = json_object_get(run, "rows"), *entry = json_object_get(run, "history");
    const char *commit = pl_text_in(entry, "commit");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        double value = pl_number_in(row, pl_metric_column(rules->metric));
        const char *name = pl_text_in(row, "name");
        const char *status = pl_text_in(row, "status");
        if (!pl_row_is_current(row) || !pl_passes_filters(rules->filters, name)) continue;
        if (strcmp(status, "ok") != 0 && strcmp(status, "skipped") != 0)
            pl_remark("puzzlelab: note: %s has no figure at %s, where its status is %s", name,
                      commit, status);
        if (!(value > 0)) continue;
        json_t *points = json_object_get(series_for(by_key, row, name, rules->metric), "points");
        if (!json_object_get(points, commit))
            json_object_set_new(points, commit,
                                json_pack("{s:s, s:s, s:s, s:[]}", "commit", commit, "subject",
                                          pl_text_in(entry, "subject"), "date",
                                          pl_text_in(entry, "date"), "runs"));
        if (json_array_append_new(json_object_get(json_object_get(points, commit), "runs"),
                                  json_real(value)) != 0)
            return pl_fail_memory(error);
    }
    return true;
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

static bool settle(json_t *series, size_t runs, double threshold, pl_error *error) {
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
    pl_find_levels(values, count, threshold, levels, scratch);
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

json_t *pl_history_series(const char *store, const pl_comparison *rules, pl_error *error) {
    json_t *runs = pl_history_load(store, error), *by_key = json_object(), *all = json_array(),
           *series;
    bool ok = runs;
    for (size_t i = 0; ok && i < json_array_size(runs); i++)
        ok = gather(json_array_get(runs, i), rules, by_key, error);
    const char *key;
    json_object_foreach(by_key, key, series) {
        ok = ok && settle(series, json_array_size(runs), rules->threshold, error) &&
             (json_array_append(all, series) == 0 || pl_fail_memory(error));
    }
    if (ok && json_array_size(all) == 0)
        ok = pl_fail(error, PL_BAD_INPUT, "%.1000s has no %s for this selection", store,
                     rules->metric == PL_INSTRUCTIONS_METRIC ? "instruction counts"
                     : rules->metric == PL_MEMORY_METRIC     ? "peak memory"
                                                             : "times");
    json_decref(by_key);
    json_decref(runs);
    if (ok) return all;
    json_decref(all);
    return NULL;
}
