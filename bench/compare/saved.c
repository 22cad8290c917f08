#include "bench/compare/saved.h"

#include "bench/system/files.h"
#include "bench/system/places.h"
#include "bench/system/sheet.h"

#define FILE_NAME "../comparison.csv"

typedef struct {
    const pl_saved_run *run;
    pl_comparison *comparison;
    json_t *places[PL_SIDES]; /* of each side's rows in the run, by name */
} reading;

bool pl_has_saved_comparison(const pl_saved_run *run) {
    return run->is_gate && pl_folder_has(run->folder, FILE_NAME);
}

static bool read_verdict(const char *text, pl_verdict *verdict, pl_error *error) {
    pl_names valid = {0};
    for (*verdict = 0; *verdict < PL_VERDICTS; ++*verdict) {
        if (strcmp(text, pl_verdict_name(*verdict)) == 0) return true;
        pl_names_add(&valid, pl_verdict_name(*verdict));
    }
    return pl_fail_unknown(error, "verdict", text, &valid);
}

static bool read_figures(const reading *r, pl_sheet *sheet, pl_pair *pair, pl_error *error) {
    double percent;
    const struct {
        const char *column;
        double *value;
    } cells[] = {{"base", &pair->figures[PL_BASE]}, {"new", &pair->figures[PL_NEW]},
                 {"ratio", &pair->ratio.value},     {"ratio_low", &pair->ratio.low},
                 {"ratio_high", &pair->ratio.high}, {"threshold", &percent}};
    for (size_t i = 0; i < PL_LENGTH(cells); i++)
        if (!pl_sheet_number(sheet, cells[i].column, cells[i].value, error)) return false;
    /* An end that is open was saved as an empty cell. */
    if (pair->ratio.value > 0 && isnan(pair->ratio.high)) pair->ratio.high = INFINITY;
    pair->threshold = isnan(percent) ? r->run->gate.threshold : percent / 100;
    return true;
}

static const pl_row *row_named(const reading *r, int side, const char *name) {
    size_t place = pl_place_of(r->places[side], name);
    return place == PL_NOWHERE ? NULL : &r->run->rows.items[place];
}

static bool on_pair(void *context, pl_sheet *sheet, pl_error *error) {
    const reading *r = context;
    size_t place = r->comparison->rows.count;
    pl_pair *pair =
        pl_comparison_add(r->comparison, pl_sheet_text(sheet, "name"), true, true, error);
    if (!pair || !read_verdict(pl_sheet_text(sheet, "verdict"), &pair->verdict, error) ||
        !read_figures(r, sheet, pair, error))
        return false;
    pl_describe_pair(pair, row_named(r, PL_BASE, pair->name), row_named(r, PL_NEW, pair->name));
    pair->detail = pl_text("%s", pl_sheet_text(sheet, "detail"));
    pair->passes = strcmp(pl_sheet_text(sheet, "passes"), "yes") == 0;
    pair->accepted = pair->passes && (pair->verdict == PL_SLOWER || pair->verdict == PL_FAILED);
    const char *cause = pl_sheet_text(sheet, "cause");
    if (cause) pair->cause = pl_text("%s", cause);
    const char *graph = pl_flame_graph_name(place, pair->name);
    if (pl_folder_has(r->run->folder, pl_text("../%s", graph))) pair->flame_graph = graph;
    return true;
}

bool pl_load_comparison(const pl_saved_run *run, pl_comparison *comparison, pl_error *error) {
    static const char *const required[] = {"name", "verdict", "detail", "passes", NULL};
    *comparison = (pl_comparison){.metric = run->metric};
    reading r = {run, comparison, {json_object(), json_object()}};
    for (size_t i = 0; i < run->rows.count; i++) {
        const pl_row *row = &run->rows.items[i];
        pl_set_place(r.places[row->current ? PL_NEW : PL_BASE], row->pair, i);
    }
    bool ok = pl_read_sheet(pl_path_in(run->folder, FILE_NAME), required, on_pair, &r, error);
    for (int side = 0; side < PL_SIDES; side++) json_decref(r.places[side]);
    return ok;
}
