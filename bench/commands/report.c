#include <limits.h>

#include "bench/commands/setup.h"
#include "bench/history/series.h"
#include "bench/history/store.h"
#include "bench/report/puzzles.h"
#include "bench/report/python.h"
#include "bench/system/interrupt.h"

static bool add_history(const pl_invocation *call, const char *store, json_t *history,
                        pl_error *error) {
    pl_comparison rules;
    json_t *series =
        pl_read_rules(call, &rules, error) ? pl_history_series(store, &rules, error) : NULL;
    bool ok = series && (json_array_extend(history, series) == 0 || pl_fail_memory(error));
    json_decref(series);
    return ok;
}

static bool add_run(const char *folder, json_t *runs, json_t *pictures, pl_error *error) {
    json_t *run = pl_load_run(folder, error);
    return run && (json_array_append_new(runs, run) == 0 || pl_fail_memory(error)) &&
           pl_illustrate(run, pictures, error);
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
        ok = pl_is_history(given) ? add_history(call, given, history, error)
                                  : add_run(given, runs, pictures, error);
    }
    ok = ok && (json_array_size(history) > 0 ||
                pl_allow_only(call, PL_TAKES(OUT), "a report that has no history", error));

    char folder[PATH_MAX], page[PATH_MAX + 16];
    const char *out = pl_last_text(&call->flags.of[PL_OPTION_OUT]);
    snprintf(folder, sizeof folder, "%s%s", out ? out : first,
             out                          ? ""
             : json_array_size(runs) <= 1 ? "/report"
                                          : "/side-by-side");
    snprintf(page, sizeof page, "%s/index.html", folder);
    pl_catch_interrupts();
    ok = ok && pl_draw_report(data, folder, error);
    if (ok) {
        pl_print_plain(page, PL_FORMAT_TABLE, stdout);
        putchar('\n');
    }
    json_decref(data);
    return ok;
}
