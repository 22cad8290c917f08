#include "bench/commands/setup.h"
#include "bench/compare/publish.h"
#include "bench/compare/saved_runs.h"
#include "bench/system/remark.h"

/* On a shared machine, runs of one build differ by about 11%, as a standard deviation. */
static const double DEFAULT_DRIFT_PERCENT = 25;

bool pl_command_compare(pl_invocation *call, pl_error *error) {
    if (call->operands.count != PL_SIDES)
        return pl_fail(error, PL_BAD_INPUT, "compare needs two runs' folders, the base first");
    const pl_words *flags = call->flags.of;
    json_t *runs[PL_SIDES] = {0};
    pl_comparison comparison = {0};
    pl_format format;
    pl_folder folder;
    double drift = DEFAULT_DRIFT_PERCENT;
    bool ok = pl_read_format(call, &format, error) && pl_read_rules(call, &comparison, error) &&
              pl_words_real(&flags[PL_OPTION_DRIFT], PL_OPTION_DRIFT, 0, 1000, &drift, error);
    for (int side = 0; ok && side < PL_SIDES; side++) {
        comparison.labels[side] = call->operands.items[side];
        ok = (runs[side] = pl_load_run(comparison.labels[side], error));
        if (ok && !json_is_true(json_object_get(runs[side], "complete")))
            pl_remark("puzzlelab: note: %s did not finish, so it may lack benchmarks",
                      comparison.labels[side]);
    }
    ok = ok && pl_compare_runs(runs, drift / 100, &comparison, error) &&
         pl_comparison_check_rows(&comparison, error) &&
         pl_folder_create(&folder, pl_last_text(&flags[PL_OPTION_OUT]), error) &&
         pl_publish_comparison(&comparison, &folder, format, error);
    for (int side = 0; side < PL_SIDES; side++) json_decref(runs[side]);
    pl_comparison_free(&comparison);
    return ok;
}
