#include <limits.h>
#include <math.h>
#include <unistd.h>

#include "bench/commands/setup.h"
#include "bench/history/series.h"
#include "bench/history/store.h"
#include "bench/report/puzzles.h"
#include "bench/report/python.h"
#include "bench/system/interrupt.h"
#include "bench/system/sheet.h"

static bool add_history(const pl_invocation *call, const char *store, json_t *history,
                        pl_error *error) {
    pl_comparison rules;
    json_t *series =
        pl_read_rules(call, &rules, error) ? pl_history_series(store, &rules, error) : NULL;
    bool ok = series && (json_array_extend(history, series) == 0 || pl_fail_memory(error));
    json_decref(series);
    return ok;
}

static bool on_verdict(void *verdicts, pl_sheet *sheet, pl_error *error) {
    static const char *const texts[] = {"name", "verdict", "unit", "detail", "passes"},
                             *const numbers[] = {"base",      "new",        "ratio",
                                                 "ratio_low", "ratio_high", "threshold"};
    json_t *row = json_object();
    if (json_array_append_new(verdicts, row) != 0) return pl_fail_memory(error);
    for (size_t i = 0; i < PL_LENGTH(numbers); i++) {
        double number;
        if (!pl_sheet_number(sheet, numbers[i], &number, error)) return false;
        json_object_set_new(row, numbers[i], isnan(number) ? json_null() : json_real(number));
    }
    for (size_t i = 0; i < PL_LENGTH(texts); i++)
        json_object_set_new(row, texts[i], json_string(pl_sheet_text(sheet, texts[i])));
    return true;
}

/* As the gate gave them, under its --strict and --accept. */
static bool add_verdicts(const char *folder, json_t *run, pl_error *error) {
    const char *path = pl_path_in(pl_run_folder(folder), "../comparison.csv");
    bool judged = json_object_get(json_object_get(run, "meta"), "gate") && access(path, F_OK) == 0;
    json_t *verdicts = judged ? json_array() : json_null();
    return (json_object_set_new(run, "comparison", verdicts) == 0 || pl_fail_memory(error)) &&
           (!judged ||
            pl_read_sheet(path,
                          (const char *[]){"name", "verdict", "unit", "detail", "passes", NULL},
                          on_verdict, verdicts, error));
}

static bool add_revisions(const pl_invocation *call, json_t *run, json_t *history,
                          pl_error *error) {
    if (!json_object_get(json_object_get(run, "meta"), "revisions")) return true;
    pl_comparison rules;
    if (!pl_read_rules(call, &rules, error)) return false;
    const json_t *options =
        json_object_get(json_object_get(json_object_get(run, "meta"), "terms"), "options");
    for (pl_metric metric = 0;
         metric < PL_METRICS && !pl_has_option(&call->flags, PL_OPTION_METRIC); metric++)
        if (strcmp(pl_text_in(options, "metric"), pl_metric_name(metric)) == 0)
            rules.metric = metric;
    json_t *alone = json_pack("[O]", run), *series = pl_series_of(alone, &rules, error);
    bool ok = series && (json_array_extend(history, series) == 0 || pl_fail_memory(error));
    json_decref(series);
    json_decref(alone);
    return ok;
}

static bool add_run(const pl_invocation *call, const char *folder, json_t *data, pl_error *error) {
    json_t *run = pl_load_run(folder, error);
    return run &&
           (json_array_append_new(json_object_get(data, "runs"), run) == 0 ||
            pl_fail_memory(error)) &&
           add_verdicts(folder, run, error) &&
           add_revisions(call, run, json_object_get(data, "history"), error) &&
           pl_illustrate(run, json_object_get(data, "pictures"), error);
}

bool pl_command_report(pl_invocation *call, pl_error *error) {
    const char *store = pl_last_text(&call->flags.of[PL_OPTION_STORE]),
               *first = pl_operand(call) ? pl_operand(call) : store;
    if (!first)
        return pl_fail(error, PL_BAD_INPUT, "report needs a run's folder, as 'bench' saves it");
    json_t *runs = json_array(), *pictures = json_object(), *history = json_array();
    json_t *data = json_pack("{s:o, s:o, s:o, s:o}", "runs", runs, "pictures", pictures, "history",
                             history, "solvers", pl_solver_catalogue());
    bool ok =
        (data || pl_fail_memory(error)) && (!store || add_history(call, store, history, error));
    for (size_t i = 0; ok && i < call->operands.count; i++) {
        const char *given = call->operands.items[i];
        ok = pl_count_history(given) > 0 ? add_history(call, given, history, error)
                                         : add_run(call, given, data, error);
    }
    ok = ok && (json_array_size(history) > 0 ||
                pl_allow_only(call, PL_TAKES(OUT), "a report that has no history", error));

    const char *out = pl_last_text(&call->flags.of[PL_OPTION_OUT]);
    const char *folder = out ? out
                             : pl_join(first, pl_folder_has(first, ".") ? "/" : "-",
                                       json_array_size(runs) <= 1 ? "report" : "side-by-side");
    pl_catch_interrupts();
    ok = ok && pl_draw_report(data, folder, error);
    if (ok) {
        pl_print_plain(pl_path_in(folder, "index.html"), PL_FORMAT_TABLE, stdout);
        putchar('\n');
    }
    json_decref(data);
    return ok;
}
