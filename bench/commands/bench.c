/* `bench` and `startup`, which differ only in how a case is measured. */
#include "bench/commands/setup.h"
#include "bench/display/progress.h"
#include "bench/display/ranking.h"
#include "bench/measure/check.h"
#include "bench/measure/whole_command.h"
#include "bench/runs/rows.h"
#include "bench/runs/run.h"
#include "bench/system/child.h"
#include "bench/system/interrupt.h"

typedef struct {
    pl_measure_fn *measure;
    pl_plan plan;
    pl_format format;
    pl_run run;
    pl_progress progress;
    size_t rows, failed_rows;
    bool write_failed;
} benchmark;

static bool record(benchmark *b, const pl_result *result, pl_error *error) {
    bool first = b->run.meta.cases_finished == 0;
    b->write_failed = !pl_run_add(&b->run, result, error);
    if (b->write_failed) return false;
    for (size_t i = 0; i < result->c->contestant_count; i++, b->rows++)
        b->failed_rows += pl_counts_against(result->rows[i].entrant->verdict.status);
    if (b->format == PL_FORMAT_CSV)
        pl_write_summary(result, first, stdout);
    else if (!pl_print_ranking(result, b->format, stdout, error))
        return false;
    return pl_flush_results(error);
}

static bool run_case(benchmark *b, size_t index, pl_error *error) {
    pl_case *c = &b->plan.cases.items[index];
    pl_race race = {0};
    pl_result result = {0};
    pl_progress_begin_case(&b->progress, index);
    bool ok = pl_prepare_case(c, error) &&
              b->measure(c, b->run.meta.limits, pl_progress_update, &b->progress, &race, error);
    pl_progress_end_case(&b->progress);
    race.allocator = b->run.meta.allocator;
    ok = ok && pl_summarise(c, &race, &result, error) && record(b, &result, error);
    free(result.numbers);
    free(race.samples.items);
    pl_pool_free(&c->pool);
    return ok;
}

static bool run_plan(benchmark *b, const char *out, pl_error *error) {
    const pl_meta *meta = &b->run.meta;
    b->run.meta.cases_planned = b->plan.cases.count;
    b->progress = pl_progress_for(&b->plan, true);
    pl_catch_interrupts();
    if (!pl_run_begin(&b->run, out, error)) return false;

    bool ok = true;
    for (size_t i = 0; ok && i < b->plan.cases.count; i++) ok = run_case(b, i, error);
    if (b->write_failed || !pl_run_end(&b->run, error)) return false;
    if (!ok) {
        pl_error_append(error, "; %zu of %zu cases are saved in %s", meta->cases_finished,
                        meta->cases_planned, b->run.folder.path);
        return false;
    }
    pl_remark("Saved %s/summary.csv, with samples.csv and meta.json beside it.",
              b->run.folder.path);
    return b->failed_rows == 0 ||
           pl_fail(error, PL_VERDICT_AGAINST, "%zu of %zu rows failed", b->failed_rows, b->rows);
}

#define TCMALLOC "libtcmalloc_minimal.so.4"

/* Preloaded into the workers alone. Linked in, it would be the allocator of everything. */
static bool choose_allocator(const pl_invocation *call, pl_meta *meta, pl_error *error) {
    static const pl_names allocators = {{"system", "tcmalloc"}, 2};
    static const char *const preloading[] = {"LD_PRELOAD=" TCMALLOC, NULL};
    const char *given = pl_last_text(&call->flags.of[PL_OPTION_ALLOCATOR]);
    meta->allocator = given ? given : "system";
    if (!pl_names_have(&allocators, meta->allocator))
        return pl_fail_unknown(error, "allocator", meta->allocator, &allocators);
    if (strcmp(meta->allocator, "system") == 0) return true;
    meta->limits.environment = preloading;
    return pl_need_library(TCMALLOC, "libgoogle-perftools-dev", error);
}

static bool run_command(pl_invocation *call, pl_measure_fn *measure, pl_error *error) {
    benchmark b = {.measure = measure, .run.meta.command_line = call->command_line};
    bool ok = pl_read_format(call, &b.format, error) &&
              pl_read_limits(call, &b.run.meta.limits, error) &&
              pl_read_plan(call, PL_FOR_TIMING, &b.plan, error) &&
              choose_allocator(call, &b.run.meta, error) &&
              pl_choose_core(call, true, &b.run.meta.cpu, error) &&
              run_plan(&b, pl_last_text(&call->flags.of[PL_OPTION_OUT]), error);
    pl_plan_free(&b.plan);
    return ok;
}

bool pl_command_bench(pl_invocation *call, pl_error *error) {
    return run_command(call, pl_race_workers_and_floor, error);
}

bool pl_command_startup(pl_invocation *call, pl_error *error) {
    return pl_need_hyperfine(error) && run_command(call, pl_race_commands, error);
}
