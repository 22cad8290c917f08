#include "bench/runs/export.h"
#include "bench/commands/command.h"
#include "bench/system/remark.h"

static void remark_on_gaps(const pl_saved_run *run) {
    size_t timeless = 0;
    for (size_t i = 0; i < run->rows.count; i++) timeless += run->rows.items[i].status != PL_OK;
    if (timeless > 0)
        pl_remark("puzzlelab: left out: %zu of %zu rows, which are not ok and so have no time",
                  timeless, run->rows.count);
    if (run->is_gate) pl_remark("puzzlelab: left out: the base side of this gate");
    if (run->of_revisions) pl_remark("puzzlelab: left out: all revisions but the last");
    if (!run->complete) pl_remark("puzzlelab: note: this run did not finish");
}

static bool print_export(const pl_saved_run *run, const char *format, pl_error *error) {
    json_t *document = pl_export(run, format, error);
    if (!document) return false;
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(document);
    remark_on_gaps(run);
    return true;
}

bool pl_command_export(pl_invocation *call, pl_error *error) {
    const char *format = pl_last_text(&call->flags.of[PL_OPTION_FORMAT]);
    if (!format || !pl_operand(call))
        return pl_fail(error, PL_BAD_INPUT,
                       "export needs a run's folder, and --format gbench, github or bencher");
    pl_saved_run run;
    if (!pl_load_run(pl_operand(call), &run, error)) return false;
    bool ok = print_export(&run, format, error);
    pl_saved_run_free(&run);
    return ok;
}
