/* `bench` and `startup`, which differ only in their purpose. */
#include <unistd.h>

#include "bench/commands/setup.h"
#include "bench/display/forecast.h"
#include "bench/display/progress.h"
#include "bench/display/ranking.h"
#include "bench/history/series.h"
#include "bench/runs/load.h"
#include "bench/runs/resume.h"
#include "bench/runs/spans.h"
#include "bench/system/interrupt.h"
#include "bench/system/output.h"
#include "bench/system/remark.h"

typedef struct {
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

static bool record(benchmark *b, const pl_measurement *m, pl_error *error) {
    pl_measured_case measured = {m, b->options.allocator};
    bool first = b->run.saved.cases == 0;
    b->write_failed = !pl_run_add(&b->run, &measured, error);
    if (b->write_failed) return false;
    if (b->format == PL_FORMAT_CSV) pl_write_case(PL_SUMMARY_TABLE, &measured, first, stdout);
    for (size_t i = 0; b->format != PL_FORMAT_CSV && pl_shown_part(m, i); i++)
        pl_print_ranking(pl_shown_part(m, i), b->format, stdout);
    return pl_flush_results(error);
}

/* A saved case is never measured again, so it must have its intervals. And a scheduler or a
 * shutdown signals every process in turn, perhaps a worker first, which is no crash. */
static bool check_is_finished(const pl_measurement *m, pl_error *error) {
    enum { GRACE_MS = 250 };
    bool crashed = false;
    for (size_t i = 0; i < pl_row_count(m->c); i++)
        if (m->results[i].status.reason == PL_STILL_RUNNING)
            return pl_fail(
                error, PL_CANNOT_RUN,
                "--time-limit came during the first run of '%s'. If it hangs, set a --timeout, so "
                "that the others can finish. If it is only slow, go on with --resume",
                m->c->variants.items[i].name);
    for (size_t i = 0; i < pl_row_count(m->c); i++) {
        pl_status_code code = m->results[i].status.code;
        crashed |= code == PL_CRASH;
        if (code == PL_UNMEASURED || (code == PL_OK && m->samples.rounds < PL_FEWEST_ROUNDS))
            return pl_fail(error, PL_CANNOT_RUN,
                           "--time-limit leaves too little for %s; --resume goes on from there",
                           m->c->title);
    }
    if (crashed && !pl_interruption()) usleep((useconds_t)pl_wait_ms(GRACE_MS) * 1000);
    return !crashed || !pl_interruption() || pl_not_interrupted(error);
}

static const pl_case *case_at(const benchmark *b, size_t index) {
    return &b->plan.cases.items[b->shard.cases.items[index]];
}

static void begin_case(void *context, const pl_case *c) {
    benchmark *b = context;
    (void)c;
    pl_progress_begin_case(&b->progress, b->run.saved.cases);
}

static void show_time_left(void *context, double seconds) {
    pl_progress_update(&((benchmark *)context)->progress, seconds);
}

static bool take_case(void *context, const pl_measurement *m, pl_error *error) {
    benchmark *b = context;
    pl_progress_end_case(&b->progress);
    return check_is_finished(m, error) && record(b, m, error);
}

static bool measure_the_rest(benchmark *b, pl_error *error) {
    pl_agenda agenda = {.terms = b->options.terms,
                        .folder = b->run.folder.path,
                        .lists_code = true,
                        .deadline = b->plan.deadline,
                        .begin = begin_case,
                        .observe = show_time_left,
                        .take = take_case,
                        .context = b};
    b->progress = pl_timed_progress_for(&b->plan, &b->shard, b->run.saved.cases);
    for (size_t i = b->run.saved.cases; i < b->shard.cases.count; i++)
        pl_push(&agenda.cases, case_at(b, i));
    bool ok = pl_measure_cases(&agenda, error);
    if (!ok) pl_progress_end_case(&b->progress);
    return ok;
}

static bool print_steps(const benchmark *b, pl_error *error) {
    if (b->format == PL_FORMAT_CSV || b->shard.cases.count == 0 || b->plan.lineup != PL_REVISIONS)
        return true;
    pl_saved_run run;
    if (!pl_load_run(b->run.folder.path, &run, error)) return false;
    pl_series_list series = {0};
    pl_revision_series(&run, &(pl_comparison){.metric = b->options.terms.metric}, &series);
    pl_saved_run_free(&run);
    if (series.count > 0) pl_print_series(&series, b->format, stdout);
    return true;
}

static bool run_the_rest(benchmark *b, pl_error *error) {
    pl_run *run = &b->run;
    size_t planned = b->shard.cases.count;
    if (planned == 0) {
        pl_remark("This shard has no case, since the selection has only %zu.", b->plan.cases.count);
        if (!pl_run_add(run, &(pl_measured_case){0}, error)) return false;
    }
    bool ok = measure_the_rest(b, error);
    if (b->write_failed || !pl_run_end(run, error)) return false;
    if (!ok) {
        pl_error_append(error, "; %zu of %zu cases are saved in %s", run->saved.cases, planned,
                        run->folder.path);
        return false;
    }
    if (!print_steps(b, error)) return false;
    pl_remark("Saved %s/summary.csv, with samples.csv and meta.json beside it.", run->folder.path);
    return pl_check_rows_passed(run->saved, error);
}

/* --format csv prints all of summary.csv, whichever sitting measured it. */
static bool print_earlier_rows(const benchmark *b, const pl_resume_point *point, pl_error *error) {
    const char *path = pl_folder_find(b->out, "summary.csv");
    if (b->format != PL_FORMAT_CSV || !path) return true;
    return pl_copy_span(path, &(pl_row_span){.bytes = point->bytes[PL_SUMMARY_TABLE]}, stdout,
                        error);
}

static bool resume(benchmark *b, pl_error *error) {
    bool recalled;
    pl_resume_point point;
    if (!pl_run_enter(&b->run, b->out, &recalled, error)) return false;
    if (!recalled) return run_the_rest(b, error);
    if (!pl_find_resume_point(b->out, b->run.meta, &b->plan, &b->shard, &point, error) ||
        !print_earlier_rows(b, &point, error))
        return false;
    if (point.finished.cases == b->shard.cases.count && pl_meta_complete(b->run.meta) &&
        !pl_folder_is_unfinished(b->out)) {
        pl_remark("%s is complete already.", b->out);
        return pl_check_rows_passed(point.finished, error);
    }
    pl_remark("Resuming %s, which has %zu of %zu cases.", b->out, point.finished.cases,
              b->shard.cases.count);
    return pl_run_reopen(&b->run, &point, error) && run_the_rest(b, error);
}

/* Refuses a case that cannot fit now, rather than hours into the run. */
static bool look_ahead(const benchmark *b, size_t first, pl_error *error) {
    size_t count = b->shard.cases.count - first;
    pl_forecast *ahead = pl_keep_zeros(count, sizeof *ahead);
    for (size_t i = 0; i < count; i++) {
        ahead[i].c = case_at(b, first + i);
        if (!pl_case_footprint(ahead[i].c, &ahead[i].footprint, error)) return false;
    }
    if (b->dry_run) pl_print_forecasts(ahead, count, INFINITY, b->format, stdout);
    for (size_t i = 0; i < count; i++) {
        const pl_instances *in = ahead[i].c->instances;
        if (in && !pl_check_room(in, ahead[i].footprint, error)) return false;
    }
    return true;
}

/* Changes no file. */
static bool dry_run(const benchmark *b, pl_error *error) {
    pl_run trial = {.meta = json_incref(b->run.meta)};
    pl_resume_point point = {0};
    bool begun = b->resume && pl_folder_has(b->out, "meta.json");
    bool ok =
        !begun || (pl_run_recall(&trial, b->out, error) &&
                   pl_find_resume_point(b->out, trial.meta, &b->plan, &b->shard, &point, error));
    pl_run_free(&trial);
    return ok && look_ahead(b, point.finished.cases, error);
}

static bool run_plan(benchmark *b, pl_error *error) {
    pl_deal_shard(&b->plan, &b->shard);
    b->options.shard = &b->shard;
    clock_gettime(CLOCK_REALTIME, &b->run.began);
    b->run.meta = pl_describe_run(&b->options);
    if (!b->run.meta) return pl_fail_memory(error);
    if (!dry_run(b, error)) return false;
    if (b->dry_run) return true;
    pl_catch_interrupts();
    return b->resume ? resume(b, error)
                     : pl_run_begin(&b->run, b->out, error) && run_the_rest(b, error);
}

/* Those that are no job's. */
static bool read_options(benchmark *b, const pl_invocation *call, pl_error *error) {
    const pl_words *flags = call->flags.of;
    b->out = pl_last_text(&flags[PL_OPTION_OUT]);
    b->dry_run = flags[PL_OPTION_DRY_RUN].count > 0;
    /* The same command again goes on where it was cut off. */
    b->resume = flags[PL_OPTION_RESUME].count > 0 || (b->out && pl_folder_is_unfinished(b->out));
    if (b->resume && !b->out)
        return pl_fail(error, PL_BAD_INPUT, "--resume needs --out, the folder of the run");
    return pl_read_format(call, &b->format, error) &&
           pl_parse_shard(pl_last_text(&flags[PL_OPTION_SHARD]), &b->shard, error);
}

static bool read_step_threshold(benchmark *b, const pl_invocation *call, pl_error *error) {
    pl_comparison rules;
    if (!pl_read_rules(call, &rules, error)) return false;
    b->options.has_step_threshold = rules.threshold_was_given;
    b->options.step_threshold = rules.threshold;
    return !rules.threshold_was_given || pl_has_option(&call->flags, PL_OPTION_REVISIONS) ||
           pl_fail(error, PL_BAD_INPUT,
                   "--threshold needs --revisions; to fail on a slowdown, use 'gate'");
}

static bool run_command(pl_invocation *call, pl_purpose purpose, pl_error *error) {
    benchmark b = {.run.resumable = true};
    pl_plan_request request = {.purpose = purpose};
    if (!read_options(&b, call, error) || !pl_read_request(call, 0, &request, error)) return false;
    b.options = pl_read_run_options(call, &request);
    b.options.plan = &b.plan;
    if (!read_step_threshold(&b, call, error)) return false;

    bool ok = pl_plan_aloud(&request, &b.plan, error) && run_plan(&b, error);
    pl_mention_unread_input(&request);
    pl_run_free(&b.run);
    pl_plan_free(&b.plan);
    return ok;
}

bool pl_command_bench(pl_invocation *call, pl_error *error) {
    return run_command(call, PL_FOR_TIMING, error);
}

bool pl_command_startup(pl_invocation *call, pl_error *error) {
    return pl_need_hyperfine(error) && run_command(call, PL_FOR_STARTUP, error);
}
