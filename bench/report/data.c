#include "bench/report/data.h"

#include <unistd.h>

#include "bench/report/puzzles.h"
#include "bench/runs/columns.h"
#include "bench/system/sheet.h"

static json_t *number_or_null(double number) {
    return isfinite(number) ? json_real(number) : json_null();
}

static json_t *cell_data(const pl_row *row, const pl_column *column) {
    if (pl_holds_numbers(column)) return number_or_null(pl_number_at(row, column));
    if (column->type == PL_FLAG_CELL) return json_boolean(*(const bool *)pl_field_at(row, column));
    const char *text = pl_text_at(row, column);
    if (column->type != PL_SIZE_CELL) return pl_json_text(text);
    return *text ? json_integer(strtoll(text, NULL, 10)) : json_null();
}

static json_t *row_data(const pl_row *row) {
    json_t *times = json_array();
    for (size_t i = 0; i < row->rounds.count; i++)
        json_array_append_new(times, json_real(row->rounds.items[i].ns));
    json_t *counters = row->counters ? json_incref(row->counters) : json_object();
    json_t *data = json_pack("{s:b, s:f, s:o, s:o}", "raced", row->raced, "lost_share",
                             row->lost_share, "restart_ns", times, "counters", counters);
    for (const pl_column *column = pl_summary_columns; column->name; column++)
        json_object_set_new(data, column->name, cell_data(row, column));
    uint64_t states;
    if (pl_count_states(row, &states))
        json_object_set_new(data, "state_count", json_integer((json_int_t)states));
    return data;
}

static const char *const VERDICT_TEXTS[] = {"name", "verdict", "unit", "detail", "passes", NULL};

static bool on_verdict(void *verdicts, pl_sheet *sheet, pl_error *error) {
    static const char *const numbers[] = {"base",      "new",        "ratio",
                                          "ratio_low", "ratio_high", "threshold"};
    const char *graph =
        pl_flame_graph_name(json_array_size(verdicts), pl_sheet_text(sheet, "name"));
    json_t *row = json_pack("{s:s}", "flame_graph", graph);
    if (json_array_append_new(verdicts, row) != 0) return pl_fail_memory(error);
    for (size_t i = 0; i < PL_LENGTH(numbers); i++) {
        double number;
        if (!pl_sheet_number(sheet, numbers[i], &number, error)) return false;
        json_object_set_new(row, numbers[i], number_or_null(number));
    }
    for (const char *const *column = VERDICT_TEXTS; *column; column++)
        json_object_set_new(row, *column, json_string(pl_sheet_text(sheet, *column)));
    return true;
}

bool pl_add_run_data(json_t *runs, const pl_saved_run *run, pl_error *error) {
    /* The verdicts are as the gate gave them, under its --strict and --accept. */
    const char *path = pl_path_in(run->folder, "../comparison.csv");
    bool has_verdicts = run->is_gate && access(path, F_OK) == 0;
    json_t *verdicts = has_verdicts ? json_array() : json_null();
    json_t *rows = json_array();
    json_t *data =
        json_pack("{s:o, s:O, s:b, s:o, s:o}", "folder", pl_json_text(run->folder), "meta",
                  run->meta, "complete", run->complete, "rows", rows, "comparison", verdicts);
    if (json_array_append_new(runs, data) != 0) return pl_fail_memory(error);
    for (size_t i = 0; i < run->rows.count; i++)
        if (json_array_append_new(rows, row_data(&run->rows.items[i])) != 0)
            return pl_fail_memory(error);
    return !has_verdicts || pl_read_sheet(path, VERDICT_TEXTS, on_verdict, verdicts, error);
}

static json_t *point_data(const pl_series_point *point) {
    return json_pack("{s:s, s:s, s:f, s:f, s:o, s:o, s:o}", "commit", point->commit.name, "subject",
                     point->commit.subject, "value", point->value, "level", point->level, "step",
                     number_or_null(point->step), "low", number_or_null(point->low), "high",
                     number_or_null(point->high));
}

json_t *pl_series_data(const pl_series_list *all) {
    json_t *list = json_array();
    for (size_t i = 0; i < all->count; i++) {
        const pl_series *series = &all->items[i];
        json_t *points = json_array();
        for (size_t j = 0; j < series->points.count; j++)
            json_array_append_new(points, point_data(&series->points.items[j]));
        json_t *data = json_pack("{s:s, s:s, s:o}", "name", series->name, "unit",
                                 pl_metric_unit(series->metric), "points", points);
        for (int j = 0; j < PL_SERIES_SETTINGS; j++)
            json_object_set_new(data, pl_series_setting_names[j],
                                pl_json_text(series->settings[j]));
        json_array_append_new(list, data);
    }
    return list;
}
