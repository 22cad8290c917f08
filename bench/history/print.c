/* Series for people, and as CSV. */
#include <math.h>

#include "bench/display/units.h"
#include "bench/history/series.h"
#include "bench/system/csv.h"
#include "bench/system/places.h"

static const char *direction_of(double step) {
    if (isnan(step)) return "";
    return pl_verdict_name(step > 1 ? PL_SLOWER : PL_FASTER);
}

static void csv_setting(pl_csv *csv, const pl_series *series, int setting) {
    pl_csv_text(csv, pl_series_setting_names[setting], series->settings[setting]);
}

static void csv_row(pl_csv *csv, const pl_series *series, const pl_series_point *point) {
    pl_csv_text(csv, "name", series->name);
    for (int i = 0; i <= PL_SERIES_WORKLOAD; i++) csv_setting(csv, series, i);
    pl_csv_text(csv, "unit", pl_metric_unit(series->metric));
    pl_csv_text(csv, "commit", point->commit.name);
    pl_csv_text(csv, "date", point->commit.date);
    pl_csv_text(csv, "subject", point->commit.subject);
    pl_csv_whole(csv, "runs", true, point->figures.count);
    pl_csv_real(csv, "value", 3, point->value);
    pl_csv_real(csv, "level", 3, point->level);
    pl_csv_real(csv, "ratio", 6, point->step);
    pl_csv_text(csv, "step", direction_of(point->step));
    csv_setting(csv, series, PL_SERIES_MEASUREMENT);
    pl_csv_end_row(csv);
}

static void print_csv(const pl_series_list *all, FILE *out) {
    pl_csv csv = {.out = out, .header = true};
    csv_row(&csv, &(pl_series){0}, &(pl_series_point){0});
    for (size_t i = 0; i < all->count; i++) {
        const pl_series *series = &all->items[i];
        for (size_t j = 0; j < series->points.count; j++)
            csv_row(&csv, series, &series->points.items[j]);
    }
}

/* The settings that differ among the series of one name. */
typedef struct {
    bool differs[PL_SERIES_SETTINGS];
} telling;

/* One for each series. Those of one name share theirs. */
static telling **find_telling_settings(const pl_series_list *all) {
    telling **found = pl_keep_zeros(all->count, sizeof(telling *));
    json_t *firsts = json_object();
    for (size_t i = 0; i < all->count; i++) {
        const pl_series *series = &all->items[i];
        size_t first = pl_place_of(firsts, series->name);
        if (first == PL_NOWHERE) {
            pl_set_place(firsts, series->name, i);
            found[i] = pl_keep_zeros(1, sizeof(telling));
            continue;
        }
        found[i] = found[first];
        for (int j = 0; j < PL_SERIES_SETTINGS; j++)
            if (strcmp(series->settings[j], all->items[first].settings[j]) != 0)
                found[i]->differs[j] = true;
    }
    json_decref(firsts);
    return found;
}

static const char *show_commit(const pl_commit *commit) {
    bool is_hash = strspn(commit->name, "0123456789abcdef") >= 40;
    return pl_text("%.*s %s", is_hash ? 10 : INT_MAX, commit->name, commit->subject);
}

static void table_row(pl_table *table, const telling *settings, const pl_series *series,
                      const pl_series_point *point) {
    const char *unit = pl_metric_unit(series->metric);
    const pl_series_point *latest = &series->points.items[series->points.count - 1];
    bool is_step = !isnan(point->step);
    pl_table_cell(table, series->name);
    for (int i = 0; i < PL_SERIES_SETTINGS; i++)
        pl_table_cell(table, settings->differs[i] ? series->settings[i] : "");
    pl_table_cell(table, pl_text("%zu", series->points.count));
    pl_table_cell(table, pl_show_in(unit, latest->value));
    pl_table_cell(table, pl_show_in(unit, point->level / point->step));
    pl_table_cell(table, is_step ? pl_show_in(unit, point->level) : "");
    pl_table_cell(table, is_step ? pl_show_change(point->step) : "none");
    pl_table_cell(table, is_step ? show_commit(&point->commit) : "");
}

static void table_rows(pl_table *table, const telling *settings, const pl_series *series) {
    bool has_step = false;
    for (size_t i = 0; i < series->points.count; i++) {
        if (isnan(series->points.items[i].step)) continue;
        table_row(table, settings, series, &series->points.items[i]);
        has_step = true;
    }
    if (!has_step) table_row(table, settings, series, series->points.items);
}

void pl_print_series(const pl_series_list *all, pl_format format, FILE *out) {
    if (format == PL_FORMAT_CSV) {
        print_csv(all, out);
        return;
    }
    pl_table table = {.headings = {"benchmark", "machine", "isa", "allocator", "workload",
                                   "measurement", ">commits", ">latest", ">before", ">after",
                                   ">step", "at"}};
    telling **settings = find_telling_settings(all);
    for (size_t i = 0; i < all->count; i++) table_rows(&table, settings[i], &all->items[i]);
    pl_table_print(&table, format, out);
}
