/* Series for people, and as CSV. */
#include <math.h>

#include "bench/display/units.h"
#include "bench/history/series.h"
#include "bench/system/csv.h"

static void csv_row(pl_csv *csv, const json_t *series, const json_t *point) {
    static const char *const of_series[] = {"name",      "machine",  "isa",
                                            "allocator", "workload", "unit"};
    static const char *const of_point[] = {"commit", "date", "subject"};
    for (size_t i = 0; i < PL_LENGTH(of_series); i++)
        pl_csv_text(csv, of_series[i], pl_text_in(series, of_series[i]));
    for (size_t i = 0; i < PL_LENGTH(of_point); i++)
        pl_csv_text(csv, of_point[i], pl_text_in(point, of_point[i]));
    double step = pl_number_in(point, "step");
    pl_csv_real(csv, "runs", 0, pl_number_in(point, "runs"));
    pl_csv_real(csv, "value", 3, pl_number_in(point, "value"));
    pl_csv_real(csv, "level", 3, pl_number_in(point, "level"));
    pl_csv_real(csv, "ratio", 6, step);
    pl_csv_text(csv, "step", isnan(step) ? "" : pl_verdict_name(step > 1 ? PL_SLOWER : PL_FASTER));
    pl_csv_text(csv, "measurement", pl_text_in(series, "measurement"));
    pl_csv_end_row(csv);
}

static void print_csv(const json_t *all, FILE *out) {
    pl_csv csv = {.out = out, .header = true};
    csv_row(&csv, NULL, NULL);
    for (size_t i = 0; i < json_array_size(all); i++) {
        const json_t *series = json_array_get(all, i), *points = json_object_get(series, "points");
        for (size_t j = 0; j < json_array_size(points); j++)
            csv_row(&csv, series, json_array_get(points, j));
    }
}

enum { FIRST_SETTING = 1, SETTINGS = 5 };

/* By name: the first series, and each setting in which another of that name differs from it. */
static json_t *find_telling_settings(const json_t *all, const char *const *settings) {
    json_t *by_name = json_object();
    for (size_t i = 0; i < json_array_size(all); i++) {
        json_t *series = json_array_get(all, i),
               *known = json_object_get(by_name, pl_text_in(series, "name"));
        if (!known)
            json_object_set_new(by_name, pl_text_in(series, "name"),
                                json_pack("{s:O}", "first", series));
        for (int j = 0; known && j < SETTINGS; j++)
            if (strcmp(pl_text_in(json_object_get(known, "first"), settings[j]),
                       pl_text_in(series, settings[j])) != 0)
                json_object_set_new(known, settings[j], json_true());
    }
    return by_name;
}

static void table_row(pl_table *table, const json_t *telling, const json_t *series,
                      const json_t *point) {
    const char *unit = pl_text_in(series, "unit");
    const json_t *points = json_object_get(series, "points");
    double step = pl_number_in(point, "step"), level = pl_number_in(point, "level");
    const char *commit = pl_text_in(point, "commit");
    pl_table_cell(table, "%s", pl_text_in(series, "name"));
    for (int i = 0; i < SETTINGS; i++) {
        const char *key = table->headings[FIRST_SETTING + i];
        pl_table_cell(table, "%s",
                      json_object_get(json_object_get(telling, pl_text_in(series, "name")), key)
                          ? pl_text_in(series, key)
                          : "");
    }
    pl_table_cell(table, "%zu", json_array_size(points));
    pl_table_cell(table, "%s",
                  pl_show_in(unit, pl_number_in(json_array_get(points, json_array_size(points) - 1),
                                                "value")));
    pl_table_cell(table, "%s", pl_show_in(unit, level / step));
    pl_table_cell(table, "%s", pl_show_in(unit, level));
    pl_table_cell(table, "%s", isnan(step) ? "none" : pl_show_change(step));
    if (isnan(step))
        pl_table_cell(table, "%s", "");
    else
        pl_table_cell(table, "%.*s %s", strspn(commit, "0123456789abcdef") >= 40 ? 10 : INT_MAX,
                      commit, pl_text_in(point, "subject"));
}

bool pl_print_series(const json_t *all, pl_format format, FILE *out, pl_error *error) {
    if (format == PL_FORMAT_CSV) return print_csv(all, out), true;
    pl_table table = {.headings = {"benchmark", "machine", "isa", "allocator", "workload",
                                   "measurement", ">commits", ">latest", ">before", ">level",
                                   ">step", "at"}};
    json_t *telling = find_telling_settings(all, table.headings + FIRST_SETTING);
    for (size_t i = 0; i < json_array_size(all); i++) {
        const json_t *series = json_array_get(all, i), *points = json_object_get(series, "points");
        size_t cells = table.cells.count;
        for (size_t j = 0; j < json_array_size(points); j++)
            if (!isnan(pl_number_in(json_array_get(points, j), "step")))
                table_row(&table, telling, series, json_array_get(points, j));
        if (table.cells.count == cells)
            table_row(&table, telling, series, json_array_get(points, 0));
    }
    json_decref(telling);
    return pl_table_print(&table, format, out, error);
}
