/* `bench` and `startup`, which differ only in how a case is measured. */
#include "bench/commands/bench.h"

#include <unistd.h>

#include "bench/commands/setup.h"
#include "bench/display/forecast.h"
#include "bench/display/progress.h"
#include "bench/display/ranking.h"
#include "bench/engines/worker/check.h"
#include "bench/measure/instructions.h"
#include "bench/measure/whole_command.h"
#include "bench/runs/resume.h"
#include "bench/runs/rows.h"
#include "bench/runs/spans.h"
#include "bench/system/child.h"
#include "bench/system/interrupt.h"
#include "bench/system/remark.h"

typedef struct {
    pl_measure_fn *measure;
    pl_plan plan;
    pl_shard shard;
    pl_run_options options;
    pl_format format;
    const char *out;
    bool resume, dry_run;
    pl_run run;
    pl_progress progress;
    bool write_failed;
} benchmark;

static bool record(benchmark *b, const pl_result *result, pl_error *error) {
    bool first = b->run.saved.cases == 0;
    b->write_failed = !pl_run_add(&b->run, result, error);
    if (b->write_failed) return false;
    if (b->format == PL_FORMAT_CSV)
        pl_write_summary(result, first, stdout);
    else if (!pl_print_ranking(result, b->format, stdout, error))
        return false;
    return pl_flush_results(error);
}

/* A scheduler or a shutdown signals every process in turn, perhaps a worker first. That is no
 * crash, and must not be saved as one, since a saved case is never measured again. */
static bool check_crashes_are_real(const pl_case *c, const pl_race *race, pl_error *error) {
    enum { GRACE_MICROSECONDS = 250000 };
    bool crashed = false;
    for (size_t i = 0; i < c->variant_count; i++)
        crashed |= race->entrants[i].status.code == PL_CRASH;
    if (crashed && !pl_interruption()) usleep(GRACE_MICROSECONDS);
    return !crashed || pl_not_interrupted(error);
}

static bool run_case(benchmark *b, size_t index, pl_error *error) {
    pl_progress_begin_case(&b->progress, index);
    pl_case taken = pl_plan_take(&b->plan, b->shard.cases.items[index]), *c = &taken;
    pl_race race = {0};
    pl_result result = {0};
    bool ok = pl_prepare_case(c, error) &&
              b->measure(c, b->options.limits, pl_progress_update, &b->progress, &race, error) &&
              (!b->options.counted || pl_count_entrants(c, b->options.limits, &race, error));
    pl_progress_end_case(&b->progress);
    race.allocator = b->options.allocator;
    ok = ok && check_crashes_are_real(c, &race, error) && pl_summarise(c, &race, &result, error) &&
         record(b, &result, error);
    free(result.numbers);
    free(race.samples.items);
    pl_pool_free(&c->pool);
    return ok;
}

static bool run_the_rest(benchmark *b, pl_error *error) {
    pl_run *run = &b->run;
    size_t planned = b->shard.cases.count;
    if (planned == 0) {
        pl_remark("This shard has no case, since the selection has only %zu.", b->plan.cases.count);
        if (!pl_run_add_headers(run, b->plan.cases.items, error)) return false;
    }
    b->progress = pl_timed_progress_for(&b->plan, &b->shard, run->saved.cases);
    bool ok = true;
    while (ok && run->saved.cases < planned) ok = run_case(b, run->saved.cases, error);
    if (b->write_failed || !pl_run_end(run, error)) return false;
    if (!ok) {
        pl_error_append(error, "; %zu of %zu cases are saved in %s", run->saved.cases, planned,
                        run->folder.path);
        return false;
    }
    pl_remark("Saved %s/summary.csv, with samples.csv and meta.json beside it.", run->folder.path);
    return pl_judge_rows(run->saved, error);
}

/* --format csv prints all of summary.csv, whichever sitting measured it. */
static bool print_earlier_rows(const benchmark *b, const pl_resume_point *point, pl_error *error) {
    pl_file_path path;
    if (b->format != PL_FORMAT_CSV || !pl_folder_find(b->out, "summary.csv", &path)) return true;
    char *text;
    bool ok = pl_read_span(path.text, &(pl_row_span){.bytes = point->summary_bytes}, &text, error);
    if (ok) fputs(text, stdout);
    free(text);
    return ok;
}

static bool resume(benchmark *b, pl_error *error) {
    bool recalled;
    pl_resume_point point;
    if (!pl_run_enter(&b->run, b->out, &recalled, error)) return false;
    if (!recalled) return run_the_rest(b, error);
    if (!pl_find_resume_point(b->out, &b->plan, &b->shard, &point, error) ||
        !print_earlier_rows(b, &point, error))
        return false;
    if (point.finished.cases == b->shard.cases.count && pl_meta_complete(b->run.meta) &&
        !pl_folder_is_unfinished(b->out)) {
        pl_remark("%s is complete already.", b->out);
        return pl_judge_rows(point.finished, error);
    }
    pl_remark("Resuming %s, which has %zu of %zu cases.", b->out, point.finished.cases,
              b->shard.cases.count);
    return pl_run_reopen(&b->run, &point, error) && run_the_rest(b, error);
}

/* Refuses a case that cannot fit now, rather than hours into the run. */
static bool look_ahead(const benchmark *b, size_t first, pl_error *error) {
    PL_ARRAY(pl_forecast) ahead = {0};
    bool ok = true;
    for (size_t i = first; ok && i < b->shard.cases.count; i++) {
        pl_forecast next = {.c = &b->plan.cases.items[b->shard.cases.items[i]]};
        ok = pl_race_footprint(next.c, b->options.limits.memory_bytes, &next.footprint, error) &&
             pl_append(&ahead, next, error);
    }
    ok = ok &&
         (!b->dry_run || pl_print_forecasts(ahead.items, ahead.count, b->format, stdout, error));
    for (size_t i = 0; ok && i < ahead.count; i++)
        ok = pl_check_room(ahead.items[i].c, ahead.items[i].footprint, error);
    free(ahead.items);
    return ok;
}

/* Changes no file. */
static bool dry_run(const benchmark *b, pl_error *error) {
    pl_run trial = {.meta = json_incref(b->run.meta)};
    pl_resume_point point = {0};
    bool begun = b->resume && pl_folder_has(b->out, "meta.json");
    bool ok = !begun || (pl_run_recall(&trial, b->out, error) &&
                         pl_find_resume_point(b->out, &b->plan, &b->shard, &point, error));
    pl_run_free(&trial);
    return ok && look_ahead(b, point.finished.cases, error);
}

static bool begin(benchmark *b, pl_error *error) {
    if (pl_run_begin(&b->run, b->out, error)) return run_the_rest(b, error);
    if (error->outcome == PL_BAD_INPUT && b->out && pl_folder_is_unfinished(b->out) &&
        strcmp(b->options.command, "bench") == 0)
        pl_error_append(error, ", or add --resume to go on with it");
    return false;
}

static bool run_plan(benchmark *b, pl_error *error) {
    b->options.shard = &b->shard;
    b->run.meta = pl_describe_run(&b->options);
    if (!b->run.meta) return pl_fail_memory(error);
    if (!dry_run(b, error)) return false;
    if (b->dry_run) return true;
    pl_catch_interrupts();
    return b->resume ? resume(b, error) : begin(b, error);
}

#define TCMALLOC "libtcmalloc_minimal.so.4"

/* Preloaded into the workers alone. Linked in, it would be the allocator of everything. */
static bool choose_allocator(const pl_invocation *call, pl_run_options *options, pl_error *error) {
    static const pl_names allocators = {{"system", "tcmalloc"}, 2};
    static const char *const preloading[] = {"LD_PRELOAD=" TCMALLOC, NULL};
    const char *given = pl_last_text(&call->flags.of[PL_OPTION_ALLOCATOR]);
    options->allocator = given ? given : "system";
    if (!pl_names_have(&allocators, options->allocator))
        return pl_fail_unknown(error, "allocator", options->allocator, &allocators);
    if (strcmp(options->allocator, "system") == 0) return true;
    options->limits.environment = preloading;
    return pl_need_library(TCMALLOC, "libgoogle-perftools-dev", error);
}

bool pl_read_run_options(pl_invocation *call, pl_plan *plan, pl_run_options *options,
                         pl_error *error) {
    options->command_line = call->command_line;
    options->flags = &call->flags;
    options->plan = plan;
    return pl_read_limits(call, &options->limits, error) &&
           pl_read_metric(call, &options->counted, error) &&
           pl_read_plan(call, PL_FOR_TIMING, plan, error) &&
           choose_allocator(call, options, error) &&
           (!options->counted || pl_need_callgrind(error));
}

static bool run_command(pl_invocation *call, pl_measure_fn *measure, pl_error *error) {
    const pl_words *flags = call->flags.of;
    benchmark b = {.measure = measure,
                   .options.command = call->command_line[1],
                   .out = pl_last_text(&flags[PL_OPTION_OUT]),
                   .resume = flags[PL_OPTION_RESUME].count > 0,
                   .dry_run = flags[PL_OPTION_DRY_RUN].count > 0};
    if (b.resume && !b.out)
        return pl_fail(error, PL_BAD_INPUT, "--resume needs --out, the folder of the run");
    bool ok = pl_read_format(call, &b.format, error) &&
              pl_parse_shard(pl_last_text(&flags[PL_OPTION_SHARD]), &b.shard, error) &&
              pl_read_run_options(call, &b.plan, &b.options, error) &&
              pl_deal_shard(&b.plan, &b.shard, error) &&
              pl_choose_core(call, true, &b.options.cpu, error) && run_plan(&b, error);
    pl_run_free(&b.run);
    free(b.shard.cases.items);
    pl_plan_free(&b.plan);
    return ok;
}

bool pl_command_bench(pl_invocation *call, pl_error *error) {
    return run_command(call, pl_race_workers_and_floor, error);
}

bool pl_command_startup(pl_invocation *call, pl_error *error) {
    return pl_need_hyperfine(error) && run_command(call, pl_race_commands, error);
}
