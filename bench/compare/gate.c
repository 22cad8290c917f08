#include "bench/compare/gate.h"

#include "bench/compare/rate.h"
#include "bench/display/progress.h"
#include "bench/measure/agenda.h"
#include "bench/runs/run.h"
#include "bench/system/machine.h"

static const char *method_of(const pl_plan *plan, pl_metric metric) {
    if (metric == PL_INSTRUCTIONS_METRIC) return "Callgrind counted the instructions.";
    if (metric == PL_MEMORY_METRIC) return "The figures are each side's peak resident memory.";
    bool all_laid_out = true, has_rates = false;
    for (size_t i = 0; i < plan->cases.count; i++) {
        const pl_variant *first = plan->cases.items[i].variants.items;
        const pl_figures_request *figures = first->own ? first->own->figures : NULL;
        all_laid_out &= first->layouts != NULL;
        has_rates |= figures && figures->format && strstr(figures->format, "<rate>");
    }
    if (has_rates) return PL_ABOUT_RATES;
    if (all_laid_out) return "Times are averaged over eight placements of each side's code.";
    return "A change of a few percent can come from code that only moved in memory.";
}

typedef struct {
    const pl_run_options *options;
    pl_run *run;
    pl_progress progress;
    bool is_shown; /* the case that was last begun */
} recorder;

static void end_progress(recorder *r) {
    if (r->is_shown) pl_progress_end_case(&r->progress);
    r->is_shown = false;
}

static void announce(void *context, const pl_case *c) {
    recorder *r = context;
    const pl_plan *plan = r->options->plan;
    end_progress(r);
    r->is_shown = pl_is_measured(c) && pl_now_seconds() < plan->deadline;
    if (r->is_shown) pl_progress_begin_case(&r->progress, (size_t)(c - plan->cases.items));
}

static void show_time_left(void *context, double seconds) {
    recorder *r = context;
    if (r->is_shown) pl_progress_update(&r->progress, seconds);
}

static bool record(void *context, const pl_measurement *m, pl_error *error) {
    recorder *r = context;
    end_progress(r);
    return pl_run_add(r->run, &(pl_measured_case){m, r->options->allocator}, error);
}

static bool measure_all(const pl_run_options *options, const pl_comparison *rules, pl_run *run,
                        pl_error *error) {
    const pl_plan *plan = options->plan;
    recorder r = {options, run, .is_shown = false};
    pl_agenda agenda = {.terms = options->terms,
                        .folder = run->folder.path,
                        .deadline = plan->deadline,
                        .begin = announce,
                        .observe = show_time_left,
                        .take = record,
                        .context = &r};
    agenda.terms.threshold = rules->threshold;
    agenda.terms.threshold_was_given = rules->threshold_was_given;
    pl_shard all = {0};
    for (size_t i = 0; i < plan->cases.count; i++) {
        pl_push(&agenda.cases, &plan->cases.items[i]);
        pl_push(&all.cases, i);
    }
    r.progress = pl_timed_progress_for(plan, &all, 0);
    r.progress.is_sparing = true;
    bool ok = pl_measure_cases(&agenda, error);
    end_progress(&r);
    return ok;
}

bool pl_gate(const pl_run_options *options, const char *folder, pl_comparison *comparison,
             pl_error *error) {
    pl_run run = {.meta = pl_describe_run(options)};
    json_t *gate =
        json_pack("{s:o, s:o, s:f, s:s, s:s}", "base", pl_json_text(comparison->labels[PL_BASE]),
                  "new", pl_json_text(comparison->labels[PL_NEW]), "threshold",
                  comparison->threshold, "metric", pl_metric_name(options->terms.metric), "method",
                  method_of(options->plan, options->terms.metric));
    bool ok = (json_object_set_new(run.meta, "gate", gate) == 0 || pl_fail_memory(error)) &&
              pl_run_begin(&run, pl_path_in(folder, PL_GATE_RUN), error) &&
              measure_all(options, comparison, &run, error) && pl_run_end(&run, error);
    pl_run_free(&run);
    pl_saved_run saved;
    if (!ok || !pl_load_run(folder, &saved, error)) return false;
    /* The plan has applied the filters already. */
    const pl_words *filters = comparison->filters;
    comparison->filters = NULL;
    ok = pl_rate_gate(&saved, comparison, error);
    comparison->filters = filters;
    pl_saved_run_free(&saved);
    return ok;
}
