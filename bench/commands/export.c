#include "bench/runs/export.h"
#include "bench/commands/command.h"
#include "bench/system/remark.h"

static void remark_on_gaps(const json_t *run) {
    const json_t *rows = json_object_get(run, "rows");
    size_t timeless = 0;
    for (size_t i = 0; i < json_array_size(rows); i++)
        timeless += strcmp(pl_text_in(json_array_get(rows, i), "status"), "ok") != 0;
    if (timeless > 0)
        pl_remark("puzzlelab: left out: %zu of %zu rows, which are not ok and so have no time",
                  timeless, json_array_size(rows));
    if (json_object_get(json_object_get(run, "meta"), "gate"))
        pl_remark("puzzlelab: left out: the base side of this gate");
    if (json_object_get(json_object_get(run, "meta"), "revisions"))
        pl_remark("puzzlelab: left out: all revisions but the last");
    if (!json_is_true(json_object_get(run, "complete")))
        pl_remark("puzzlelab: note: this run did not finish");
}

bool pl_command_export(pl_invocation *call, pl_error *error) {
    const char *format = pl_last_text(&call->flags.of[PL_OPTION_FORMAT]);
    if (!format || !pl_operand(call))
        return pl_fail(error, PL_BAD_INPUT,
                       "export needs a run's folder, and --format gbench, github or bencher");
    json_t *run = pl_load_run(pl_operand(call), error),
           *document = run ? pl_export(run, format, error) : NULL;
    if (document) {
        json_dumpf(document, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
        putchar('\n');
        remark_on_gaps(run);
    }
    bool ok = document;
    json_decref(document);
    json_decref(run);
    return ok;
}
