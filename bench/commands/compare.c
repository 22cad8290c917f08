#include "bench/commands/setup.h"
#include "bench/compare/publish.h"
#include "bench/compare/rate.h"
#include "bench/system/remark.h"

/* By its own threshold and metric, unless the flags give others. */
static bool rate_again(const pl_invocation *call, const json_t *run, pl_comparison *comparison,
                       pl_error *error) {
    const json_t *gate = json_object_get(json_object_get(run, "meta"), "gate");
    if (!gate)
        return pl_fail(error, PL_BAD_INPUT,
                       "compare needs two runs' folders, the base first, or one gate's");
    pl_metric metric = 0;
    while (metric + 1 < PL_METRICS &&
           strcmp(pl_text_in(gate, "metric"), pl_metric_name(metric)) != 0)
        metric++;
    if (call->flags.of[PL_OPTION_METRIC].count > 0 && comparison->metric != metric)
        return pl_fail(error, PL_BAD_INPUT, "this gate measured %s only", pl_metric_name(metric));
    comparison->metric = metric;
    if (call->flags.of[PL_OPTION_THRESHOLD].count == 0)
        comparison->threshold = pl_number_in(gate, "threshold");
    for (int side = 0; side < PL_SIDES; side++)
        comparison->labels[side] = pl_text_in(gate, pl_side_name(side));
    return pl_rate_gate(run, comparison, error);
}

bool pl_command_compare(pl_invocation *call, pl_error *error) {
    size_t count = call->operands.count;
    if (count == 0)
        return pl_fail(error, PL_BAD_INPUT, "compare needs two runs' folders, the base first");
    const pl_words *flags = call->flags.of;
    json_t *runs[PL_SIDES] = {0};
    pl_comparison comparison = {0};
    pl_format format;
    pl_folder folder;
    double drift = 100 * PL_USUAL_DRIFT;
    bool ok = pl_read_format(call, &format, error) && pl_read_rules(call, &comparison, error) &&
              pl_words_real(&flags[PL_OPTION_DRIFT], 0, 1000, &drift, error);
    for (size_t side = 0; ok && side < count; side++) {
        comparison.labels[side] = call->operands.items[side];
        ok = (runs[side] = pl_load_run(comparison.labels[side], error));
        if (ok && !json_is_true(json_object_get(runs[side], "complete")))
            pl_remark("puzzlelab: note: %s did not finish, so it may lack benchmarks",
                      comparison.labels[side]);
    }
    ok = ok &&
         (count == 1 ? rate_again(call, *runs, &comparison, error)
                     : pl_rate_runs(runs, drift / 100, &comparison, error)) &&
         pl_folder_create_anew(&folder, pl_last_text(&flags[PL_OPTION_OUT]), error) &&
         pl_publish_comparison(&comparison, &folder, format, error);
    for (int side = 0; side < PL_SIDES; side++) json_decref(runs[side]);
    pl_comparison_free(&comparison);
    return ok;
}
