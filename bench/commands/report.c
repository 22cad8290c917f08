#include <limits.h>

#include "bench/commands/command.h"
#include "bench/display/table.h"
#include "bench/report/puzzles.h"
#include "bench/report/python.h"
#include "bench/system/interrupt.h"

bool pl_command_report(pl_invocation *call, pl_error *error) {
    if (!pl_operand(call))
        return pl_fail(error, PL_BAD_INPUT, "report needs a run's folder, as 'bench' saves it");
    json_t *runs = json_array(), *pictures = json_object();
    json_t *data = json_pack("{s:o, s:o, s:o}", "runs", runs, "pictures", pictures, "solvers",
                             pl_solver_roster());
    bool ok = data || pl_fail_memory(error);
    for (size_t i = 0; ok && i < call->operands.count; i++) {
        json_t *run = pl_load_run(call->operands.items[i], error);
        ok = run && (json_array_append_new(runs, run) == 0 || pl_fail_memory(error)) &&
             pl_illustrate(run, pictures, error);
    }

    char folder[PATH_MAX], page[PATH_MAX + 16];
    const char *out = pl_last_text(&call->flags.of[PL_OPTION_OUT]);
    snprintf(folder, sizeof folder, "%s%s", out ? out : pl_operand(call),
             out                         ? ""
             : call->operands.count == 1 ? "/report"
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
