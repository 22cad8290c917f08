#include "bench/commands/setup.h"
#include "bench/compare/publish.h"
#include "bench/compare/rate.h"
#include "bench/system/remark.h"

/* By its own threshold and metric, unless the flags give others. */
static bool rate_again(const pl_invocation *call, const pl_saved_run *run,
                       pl_comparison *comparison, pl_error *error) {
    if (!run->is_gate)
        return pl_fail(error, PL_BAD_INPUT,
                       "compare needs two runs' folders, the base first, or one gate's");
    if (pl_has_option(&call->flags, PL_OPTION_METRIC) && comparison->metric != run->metric)
        return pl_fail(error, PL_BAD_INPUT, "this gate measured %s only",
                       pl_metric_name(run->metric));
    comparison->metric = run->metric;
    if (!comparison->threshold_was_given) comparison->threshold = run->gate.threshold;
    for (int side = 0; side < PL_SIDES; side++) comparison->labels[side] = run->gate.labels[side];
    return pl_rate_gate(run, comparison, error);
}

static bool rate(const pl_invocation *call, pl_saved_run runs[PL_SIDES], pl_comparison *comparison,
                 pl_error *error) {
    double drift = 100 * PL_USUAL_DRIFT;
    if (!pl_words_real(&call->flags.of[PL_OPTION_DRIFT], 0, 1000, &drift, error)) return false;
    for (size_t side = 0; side < call->operands.count; side++) {
        const char *path = call->operands.items[side];
        comparison->labels[side] = path;
        if (!pl_load_run(path, &runs[side], error)) return false;
        if (!runs[side].complete)
            pl_remark("puzzlelab: note: %s did not finish, so it may lack benchmarks", path);
    }
    if (call->operands.count == 1) return rate_again(call, runs, comparison, error);
    return pl_rate_runs(&runs[PL_BASE], &runs[PL_NEW], drift / 100, comparison, error);
}

bool pl_command_compare(pl_invocation *call, pl_error *error) {
    if (call->operands.count == 0)
        return pl_fail(error, PL_BAD_INPUT, "compare needs two runs' folders, the base first");
    pl_format format;
    pl_comparison comparison;
    if (!pl_read_format(call, &format, error) || !pl_read_rules(call, &comparison, error))
        return false;

    const char *out = pl_last_text(&call->flags.of[PL_OPTION_OUT]);
    pl_saved_run runs[PL_SIDES] = {0};
    pl_folder folder;
    bool ok = rate(call, runs, &comparison, error) && pl_folder_create_anew(&folder, out, error) &&
              pl_publish_comparison(&comparison, &folder, format, error);
    for (int side = 0; side < PL_SIDES; side++) pl_saved_run_free(&runs[side]);
    pl_comparison_free(&comparison);
    return ok;
}
