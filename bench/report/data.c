#include "bench/report/data.h"

#include "bench/compare/digest.h"
#include "bench/compare/saved.h"
#include "bench/report/puzzles.h"
#include "bench/runs/columns.h"
#include "bench/system/git.h"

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

static json_t *pair_data(const pl_pair *row) {
    return json_pack(
        "{s:o, s:o, s:s, s:s, s:b, s:b, s:o, s:o, s:o, s:o, s:o, s:f, s:o, s:o, s:s}", "name",
        pl_json_text(row->name), "label", pl_json_text(row->label), "verdict",
        pl_verdict_name(row->verdict), "shown_verdict", pl_show_verdict(row), "passes", row->passes,
        "is_aside", pl_pair_is_aside(row), "base", number_or_null(row->figures[PL_BASE]), "new",
        number_or_null(row->figures[PL_NEW]), "ratio", number_or_null(row->ratio.value),
        "ratio_low", number_or_null(row->ratio.low), "ratio_high", number_or_null(row->ratio.high),
        "threshold", fmax(0, row->threshold), "note", pl_json_text(pl_note_on(row).text), "cause",
        pl_json_text(row->cause), "flame_graph", row->flame_graph);
}

static json_t *pairs_data(const pl_digest *digest) {
    json_t *list = json_array();
    for (size_t i = 0; i < digest->rows.count; i++) {
        json_t *row = pair_data(digest->rows.items[i]);
        json_object_set_new(row, "shown", json_boolean(digest->is_shown[i]));
        json_array_append_new(list, row);
    }
    return list;
}

static json_t *comparison_data(const pl_comparison *comparison) {
    pl_digest digest = pl_digest_comparison(comparison);
    json_t *notes = json_array();
    for (size_t i = 0; i < digest.notes.count; i++)
        json_array_append_new(notes, pl_json_text(digest.notes.items[i].text));
    return json_pack("{s:s, s:s, s:s, s:o, s:o}", "unit", pl_metric_unit(comparison->metric),
                     "tally", digest.tally, "mean", digest.mean, "notes", notes, "rows",
                     pairs_data(&digest));
}

static bool add_comparison(json_t *data, const pl_saved_run *run, pl_error *error) {
    pl_comparison comparison;
    bool ok = pl_load_comparison(run, &comparison, error);
    if (ok) json_object_set_new(data, "comparison", comparison_data(&comparison));
    pl_comparison_free(&comparison);
    return ok;
}

bool pl_add_run_data(json_t *runs, const pl_saved_run *run, pl_error *error) {
    json_t *rows = json_array();
    json_t *data = json_pack("{s:o, s:O, s:b, s:o}", "folder", pl_json_text(run->folder), "meta",
                             run->meta, "complete", run->complete, "rows", rows);
    if (json_array_append_new(runs, data) != 0) return pl_fail_memory(error);
    for (size_t i = 0; i < run->rows.count; i++)
        if (json_array_append_new(rows, row_data(&run->rows.items[i])) != 0)
            return pl_fail_memory(error);
    return !pl_has_saved_comparison(run) || add_comparison(data, run, error);
}

/* A commit is often tagged after it was measured, so the repository here may know better. */
static json_t *point_data(const pl_series_point *point, const json_t *present_tags) {
    const pl_commit *commit = &point->commit;
    const char *tags = pl_text_in(present_tags, commit->name);
    return json_pack("{s:s, s:s, s:s, s:s, s:f, s:f, s:o, s:o, s:o}", "commit", commit->name,
                     "subject", commit->subject, "date", commit->date, "tags",
                     *tags ? tags : commit->tags, "value", point->value, "level", point->level,
                     "step", number_or_null(point->step), "low", number_or_null(point->low), "high",
                     number_or_null(point->high));
}

json_t *pl_series_data(const pl_series_list *all) {
    json_t *list = json_array();
    if (all->count == 0) return list;
    json_t *tags = pl_tags_by_commit();
    for (size_t i = 0; i < all->count; i++) {
        const pl_series *series = &all->items[i];
        json_t *points = json_array();
        for (size_t j = 0; j < series->points.count; j++)
            json_array_append_new(points, point_data(&series->points.items[j], tags));
        json_t *data = json_pack("{s:s, s:s, s:o}", "name", series->name, "unit",
                                 pl_metric_unit(series->metric), "points", points);
        for (int j = 0; j < PL_SERIES_SETTINGS; j++)
            json_object_set_new(data, pl_series_setting_names[j],
                                pl_json_text(series->settings[j]));
        json_array_append_new(list, data);
    }
    json_decref(tags);
    return list;
}
