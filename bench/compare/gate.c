#include "bench/compare/gate.h"

#include "bench/compare/rate.h"
#include "bench/measure/time_share.h"
#include "bench/runs/run.h"
#include "bench/system/machine.h"
#include "bench/system/remark.h"

static const char *method_of(const pl_plan *plan, pl_metric metric) {
    const pl_case *c = plan->cases.items;
    if (metric == PL_INSTRUCTIONS_METRIC) return "Callgrind counted the instructions.";
    if (metric == PL_MEMORY_METRIC)
        return "The sides took turns, and each round gave their peak resident memory.";
    if (c->engine == &pl_command_engine &&
        plan->cases.items[plan->cases.count - 1].engine == c->engine)
        return "The commands took turns, timed by hyperfine.";
    return c->variants.items->layouts
               ? "The sides took turns, each in several layouts."
               : "The sides took turns as they were built, so a change may be one of layout.";
}

static bool is_measured(const pl_case *c) {
    return !c->variants.items[c->variants.count - 1].unmeasured;
}

static bool measure_all(const pl_run_options *options, const pl_comparison *rules, pl_run *run,
                        pl_error *error) {
    const pl_case *first = options->plan->cases.items, *end = first + options->plan->cases.count;
    pl_time_share share = {.deadline = options->deadline};
    size_t pairs = 0;
    for (const pl_case *c = first; c < end; c++) {
        if (is_measured(c)) share.budgets_ahead += c->budget_seconds;
        pairs += is_measured(c) && c->variants.count == PL_SIDES;
    }
    bool ok = true;
    for (const pl_case *c = first; ok && c < end; c++) {
        double began = pl_now_seconds(), budget = is_measured(c) ? c->budget_seconds : 0;
        if (is_measured(c) && began < share.deadline)
            pl_remark("[%td/%td] %s", c - first + 1, end - first, c->pair);
        pl_schedule schedule = pl_share_time(&share, budget, pairs ? pairs : 1, began);
        schedule.threshold = c->has_threshold && !rules->threshold_was_given
                                 ? c->threshold_percent / 100
                                 : rules->threshold;
        schedule.may_pin = options->may_pin;
        pl_measurement m = {.c = c, .limits = options->limits, .metric = options->metric};
        ok = pl_measure(&m, &schedule, error) &&
             pl_run_add(run, &(pl_measured_case){&m, options->allocator}, error);
        pl_measurement_free(&m);
        if (c + 1 == end || c[1].instances != c->instances) pl_instances_release(c->instances);
        share.spare_seconds += budget - (pl_now_seconds() - began);
    }
    return ok;
}

bool pl_gate(const pl_run_options *options, const char *folder, pl_comparison *comparison,
             pl_error *error) {
    pl_run run = {.meta = pl_describe_run(options)};
    json_t *gate = json_pack(
        "{s:o, s:o, s:f, s:s, s:s}", "base", pl_json_text(comparison->labels[PL_BASE]), "new",
        pl_json_text(comparison->labels[PL_NEW]), "threshold", comparison->threshold, "metric",
        pl_metric_name(options->metric), "method", method_of(options->plan, options->metric));
    bool ok = (json_object_set_new(run.meta, "gate", gate) == 0 || pl_fail_memory(error)) &&
              pl_run_begin(&run, pl_path_in(folder, PL_GATE_RUN), error) &&
              measure_all(options, comparison, &run, error) && pl_run_end(&run, error);
    pl_run_free(&run);
    json_t *saved = ok ? pl_load_run(folder, error) : NULL;
    /* The plan has applied the filters already. */
    const pl_words *filters = comparison->filters;
    comparison->filters = NULL;
    ok = saved && pl_rate_gate(saved, comparison, error);
    comparison->filters = filters;
    json_decref(saved);
    return ok;
}
