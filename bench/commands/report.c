#include "bench/commands/setup.h"
#include "bench/history/series.h"
#include "bench/history/store.h"
#include "bench/report/data.h"
#include "bench/report/puzzles.h"
#include "bench/report/python.h"
#include "bench/system/interrupt.h"

typedef struct {
    const pl_invocation *call;
    json_t *runs, *pictures;
    pl_series_list history;
} report;

static bool add_store(report *r, const char *store, pl_error *error) {
    pl_comparison rules;
    if (!pl_read_rules(r->call, &rules, error)) return false;
    return pl_history_series(store, &rules, &r->history, error);
}

static bool add_revisions(report *r, const pl_saved_run *run, pl_error *error) {
    if (!run->of_revisions) return true;
    pl_comparison rules;
    if (!pl_read_rules(r->call, &rules, error)) return false;
    if (!pl_has_option(&r->call->flags, PL_OPTION_METRIC)) rules.metric = run->metric;
    pl_revision_series(run, &rules, &r->history);
    return true;
}

static bool add_run(report *r, const char *folder, pl_error *error) {
    pl_saved_run run;
    if (!pl_load_run(folder, &run, error)) return false;
    bool ok = pl_add_run_data(r->runs, &run, error) && add_revisions(r, &run, error) &&
              pl_illustrate(&run, r->pictures, error);
    pl_saved_run_free(&run);
    return ok;
}

static bool gather(report *r, const char *store, pl_error *error) {
    if (store && !add_store(r, store, error)) return false;
    for (size_t i = 0; i < r->call->operands.count; i++) {
        const char *given = r->call->operands.items[i];
        bool is_store = pl_count_history(given) > 0;
        bool ok = is_store ? add_store(r, given, error) : add_run(r, given, error);
        if (!ok) return false;
    }
    if (r->history.count > 0) return true;
    return pl_allow_only(r->call, PL_TAKES(OUT) | PL_TAKES(TITLE), "a report that has no history",
                         error);
}

/* Without --out, it goes in the first folder, or beside the first file. */
static const char *folder_for(const report *r, const char *first) {
    const char *out = pl_last_text(&r->call->flags.of[PL_OPTION_OUT]);
    if (out) return out;
    const char *separator = pl_folder_has(first, ".") ? "/" : "-";
    return pl_join(first, separator, json_array_size(r->runs) <= 1 ? "report" : "side-by-side");
}

static bool draw(const report *r, const char *folder, pl_error *error) {
    const char *title = pl_last_text(&r->call->flags.of[PL_OPTION_TITLE]);
    json_t *data = json_pack("{s:O, s:O, s:o, s:o, s:o}", "runs", r->runs, "pictures", r->pictures,
                             "history", pl_series_data(&r->history), "solvers",
                             pl_solver_catalogue(), "title", pl_json_text(title ? title : ""));
    if (!data) return pl_fail_memory(error);
    pl_catch_interrupts();
    bool ok = pl_draw_report(data, folder, error);
    json_decref(data);
    if (!ok) return false;
    pl_print_plain(pl_path_in(folder, "index.html"), PL_FORMAT_TABLE, stdout);
    putchar('\n');
    return true;
}

bool pl_command_report(pl_invocation *call, pl_error *error) {
    const char *store = pl_last_text(&call->flags.of[PL_OPTION_STORE]);
    const char *first = pl_operand(call) ? pl_operand(call) : store;
    if (!first)
        return pl_fail(error, PL_BAD_INPUT, "report needs a run's folder, as 'bench' saves it");
    report r = {.call = call, .runs = json_array(), .pictures = json_object()};
    bool ok = gather(&r, store, error) && draw(&r, folder_for(&r, first), error);
    json_decref(r.runs);
    json_decref(r.pictures);
    return ok;
}
