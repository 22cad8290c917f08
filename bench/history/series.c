#include "bench/history/series.h"

#include <math.h>

#include "bench/history/store.h"
#include "bench/statistics/steps.h"
#include "bench/system/places.h"
#include "bench/system/remark.h"

const char *const pl_series_setting_names[PL_SERIES_SETTINGS] = {"machine", "isa", "allocator",
                                                                 "workload", "measurement"};

typedef struct {
    const pl_comparison *rules;
    pl_series_list *all;
    size_t first; /* of the series that it adds */
    json_t *series_places, *point_places;
} gatherer;

static gatherer begin_gathering(const pl_comparison *rules, pl_series_list *all) {
    return (gatherer){rules, all, all->count, json_object(), json_object()};
}

/* Returns its place, adding it if it is new. */
static size_t find_series(gatherer *g, const pl_series *wanted) {
    pl_scope scope = pl_open_scope();
    /* No row's text holds this byte, since all are UTF-8. */
    const char *key = wanted->name;
    for (int i = 0; i < PL_SERIES_SETTINGS; i++)
        key = pl_text("%s\xff%s", key, wanted->settings[i]);
    size_t place = pl_place_of(g->series_places, key);
    if (place == PL_NOWHERE) pl_set_place(g->series_places, key, g->all->count);
    pl_close_scope(scope, NULL);
    if (place != PL_NOWHERE) return place;
    pl_push(g->all, *wanted);
    return g->all->count - 1;
}

/* The same for a point of the series in that place. */
static pl_series_point *find_point(gatherer *g, size_t series_place,
                                   const pl_series_point *wanted) {
    pl_series *series = &g->all->items[series_place];
    const char *key = pl_text("%zu %s", series_place, wanted->commit.name);
    size_t place = pl_place_of(g->point_places, key);
    if (place == PL_NOWHERE) {
        place = series->points.count;
        pl_set_place(g->point_places, key, place);
        pl_push(&series->points, *wanted);
    }
    return &series->points.items[place];
}

static const char *measurement_of(const pl_saved_run *run) {
    return run->of_revisions ? pl_text("%.19s.%09.0f", run->began, run->began_nanosecond) : "";
}

static double threshold_for(const pl_saved_run *run, const pl_comparison *rules) {
    if (rules->threshold_was_given || !run->of_revisions) return rules->threshold;
    return run->step_threshold >= 0 ? run->step_threshold : PL_THRESHOLD_AMONG_COMMITS;
}

static void add_row(gatherer *g, const pl_saved_run *run, const pl_row *row,
                    const pl_commit *commit) {
    if (!pl_passes_filters(g->rules->filters, row->name)) return;
    if (row->status != PL_OK && row->status != PL_SKIPPED)
        pl_remark("puzzlelab: note: %s has no result at %s, where its status is %s", row->name,
                  commit->name, pl_status_name(row->status));
    pl_metric metric = g->rules->metric;
    bool steadied = run->of_revisions && metric == PL_TIME_METRIC;
    pl_interval figure =
        steadied ? row->steady_ns : (pl_interval){pl_row_figure(row, metric), NAN, NAN};
    if (!(figure.value > 0)) return;

    pl_series series = {.name = row->name,
                        .settings = {[PL_SERIES_MACHINE] = row->machine,
                                     [PL_SERIES_ISA] = row->isa,
                                     [PL_SERIES_ALLOCATOR] = row->allocator,
                                     [PL_SERIES_WORKLOAD] = row->workload,
                                     [PL_SERIES_MEASUREMENT] = measurement_of(run)},
                        .metric = metric,
                        .threshold = threshold_for(run, g->rules),
                        .raced = run->of_revisions};
    pl_series_point fresh = {.commit = *commit, .low = figure.low, .high = figure.high};
    size_t place = find_series(g, &series);
    g->all->items[place].times_itself |= row->reason == PL_TIMES_ITSELF;
    pl_series_point *point = find_point(g, place, &fresh);
    pl_push(&point->figures, figure.value);
}

static void gather_revisions(gatherer *g, const pl_saved_run *run) {
    json_t *places = json_object();
    for (size_t i = 0; i < run->revisions.count; i++)
        pl_set_place(places, run->revisions.items[i].name, i);
    for (size_t i = 0; i < run->rows.count; i++) {
        const pl_row *row = &run->rows.items[i];
        size_t place = pl_place_of(places, row->commit);
        if (place != PL_NOWHERE) add_row(g, run, row, &run->revisions.items[place]);
    }
    json_decref(places);
}

static void gather_kept_run(gatherer *g, const pl_kept_run *kept) {
    const pl_saved_run *run = &kept->run;
    if (run->of_revisions) {
        gather_revisions(g, run);
        return;
    }
    for (size_t i = 0; i < run->rows.count; i++)
        if (run->rows.items[i].current) add_row(g, run, &run->rows.items[i], &kept->commit);
}

/* The typical standard error of the points' logarithms, as pl_find_levels takes it. */
static double error_of(const pl_series *series, double *room) {
    static const double OF_COUNTS = 1e-6, OF_MEMORY = 0.01;
    if (!series->raced) return 0;
    if (series->metric == PL_MEMORY_METRIC) return OF_MEMORY;
    if (series->metric == PL_INSTRUCTIONS_METRIC) return OF_COUNTS;
    for (size_t i = 0; i < series->points.count; i++) {
        const pl_series_point *point = &series->points.items[i];
        room[i] = pl_error_of((pl_interval){0, point->low, point->high});
        if (isnan(room[i])) return 0;
    }
    return fmax(OF_COUNTS, pl_median(room, series->points.count));
}

static void find_steps(pl_series *series) {
    pl_series_point *points = series->points.items;
    size_t count = series->points.count;
    pl_scope scope = pl_open_scope();
    double *values = pl_keep_zeros(count, sizeof *values);
    double *levels = pl_keep_zeros(count, sizeof *levels);
    double *scratch = pl_keep_zeros(PL_STEP_SCRATCH * (count + 1), sizeof *scratch);
    for (size_t i = 0; i < count; i++)
        values[i] = pl_median(points[i].figures.items, points[i].figures.count);

    double threshold = series->threshold;
    if (series->times_itself) threshold = fmax(threshold, PL_THRESHOLD_OF_A_PROCESS);
    pl_find_levels(values, count, error_of(series, scratch), threshold, levels, scratch);
    for (size_t i = 0; i < count; i++) {
        bool is_step = i > 0 && levels[i] != levels[i - 1];
        points[i].value = values[i];
        points[i].level = levels[i];
        points[i].step = is_step ? levels[i] / levels[i - 1] : NAN;
    }
    pl_close_scope(scope, NULL);
}

static void end_gathering(gatherer *g) {
    json_decref(g->series_places);
    json_decref(g->point_places);
    for (size_t i = g->first; i < g->all->count; i++) find_steps(&g->all->items[i]);
}

void pl_revision_series(const pl_saved_run *run, const pl_comparison *rules, pl_series_list *all) {
    gatherer g = begin_gathering(rules, all);
    gather_revisions(&g, run);
    end_gathering(&g);
}

bool pl_history_series(const char *store, const pl_comparison *rules, pl_series_list *all,
                       pl_error *error) {
    static const char *const figures[PL_METRICS] = {[PL_TIME_METRIC] = "times",
                                                    [PL_INSTRUCTIONS_METRIC] = "instruction counts",
                                                    [PL_MEMORY_METRIC] = "peak memory"};
    pl_kept_runs runs;
    if (!pl_history_load(store, &runs, error)) return false;
    gatherer g = begin_gathering(rules, all);
    for (size_t i = 0; i < runs.count; i++) gather_kept_run(&g, &runs.items[i]);
    pl_kept_runs_free(&runs);
    end_gathering(&g);
    if (all->count == g.first)
        return pl_fail(error, PL_BAD_INPUT, "%s has no %s for this selection", store,
                       figures[rules->metric]);
    return true;
}
