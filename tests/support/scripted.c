#include "tests/support/scripted.h"

#include <math.h>

#include "bench/compare/rate.h"
#include "bench/runs/run.h"
#include "tests/support/test.h"

enum { MOST_VARIANTS = 100 };

static struct {
    script *s;
    double deadline;
    uint64_t in_all[MOST_VARIANTS], in_life[MOST_VARIANTS][PL_LAYOUTS];
    bool live[MOST_VARIANTS][PL_LAYOUTS];
} stage;

static double clock_of_script(void) {
    return stage.s->seconds;
}

static double set_deadline(double deadline) {
    double before = stage.deadline;
    stage.deadline = deadline;
    return before;
}

static const pl_clock scripted_clock = {clock_of_script, set_deadline};

static bool open_script(pl_measurement *m, pl_error *error) {
    (void)error;
    m->state = &stage;
    return true;
}

static void close_script(pl_measurement *m) {
    (void)m;
}

static bool perform(pl_measurement *m, pl_sample *batch, pl_error *error) {
    script *s = stage.s;
    double ns = 0;
    for (uint64_t i = 0; i < (uint64_t)batch->count * batch->passes; i++) {
        double own = s->times(&(scripted_call){batch->variant, batch->round, batch->layout,
                                               batch->first + (uint32_t)(i % batch->count),
                                               stage.in_life[batch->variant][batch->layout]++,
                                               stage.in_all[batch->variant]++},
                              s->context);
        if (own < 0) {
            pl_status_set(&m->results[batch->variant].status, PL_CRASH, PL_NO_INSTANCE,
                          "as scripted");
            return true;
        }
        ns += own;
    }
    batch->time_ns = batch->real_ns = (uint64_t)llround(ns);
    s->seconds = fmin(s->seconds + ns / 1e9, stage.deadline);
    return s->seconds < stage.deadline || pl_fail(error, PL_CANNOT_RUN, "out of time");
}

static bool check(pl_measurement *m, size_t variant, pl_error *error) {
    pl_sample batch = {(uint32_t)variant, .count = pl_pass_length(m->c), .passes = 1};
    bool ok = perform(m, &batch, error);
    m->results[variant].pass_seconds = (double)batch.time_ns / 1e9;
    m->results[variant].keeps_state = stage.s->keeps_state;
    if (!stage.s->instances) m->results[variant].first_run_ns = (double)batch.time_ns;
    return ok;
}

static bool start(pl_measurement *m, size_t variant, size_t layout, pl_error *error) {
    (void)m, (void)error;
    assert_false(stage.live[variant][layout]);
    stage.live[variant][layout] = true;
    stage.in_life[variant][layout] = 0;
    stage.s->starts++;
    if (++stage.s->live > stage.s->most_live) stage.s->most_live = stage.s->live;
    return true;
}

static bool run(pl_measurement *m, pl_sample *batch, double seconds, pl_error *error) {
    (void)seconds;
    assert_true(pl_is_running(m, batch->variant));
    assert_true(!stage.s->instances || stage.live[batch->variant][batch->layout]);
    return perform(m, batch, error) && pl_append(&stage.s->ran, *batch, error);
}

static void stop(pl_measurement *m, size_t variant) {
    (void)m;
    for (size_t layout = 0; layout < PL_LAYOUTS; layout++) {
        stage.s->live -= stage.live[variant][layout];
        stage.live[variant][layout] = false;
    }
}

static const pl_engine like_workers = {
    "time", "solver", PL_BATCH_OF_CALLS, 1.5e-3, &scripted_clock, open_script, check, run, start,
    stop,   NULL,     close_script};
static const pl_engine like_commands = {
    "command", "command", PL_BATCH_OF_ONE_RUN, 0, &scripted_clock, open_script, check, run, NULL,
    NULL,      NULL,      close_script};

void play(script *s) {
    static const pl_layout layouts[PL_LAYOUTS];
    pl_error error;
    memset(&stage, 0, sizeof stage);
    stage.s = s;
    s->pool = (pl_instances){
        .origin = PL_FROM_A_FILE, .parameters = "", .count = s->instances, .pool.hash = 1};
    s->c = (pl_case){.engine = s->instances ? &like_workers : &like_commands,
                     .puzzle = PL_COMMAND,
                     .family = "",
                     .size = "",
                     .params = "",
                     .seed = "",
                     .lineup = s->gate ? PL_PAIR : PL_RIVALS,
                     .pair = s->gate ? "pair" : NULL,
                     .instances = s->instances ? &s->pool : NULL};
    for (size_t i = 0; i < s->variants; i++) {
        pl_variant variant = {
            .name = "scripted", .version = i, .layouts = s->laid_out ? layouts : NULL};
        require(i < MOST_VARIANTS && pl_append(&s->c.variants, variant, &error),
                "too many variants");
    }
    pl_time_share share = {s->time_limit > 0 ? s->time_limit : INFINITY, s->budget_seconds, 0};
    pl_schedule schedule = pl_share_time(&share, s->budget_seconds,
                                         !s->gate   ? 0
                                         : s->pairs ? s->pairs
                                                    : 1,
                                         0);
    schedule.threshold = s->threshold;
    schedule.seed = s->seed;
    s->m = (pl_measurement){.c = &s->c};
    require(pl_measure(&s->m, &schedule, &error), "%s", error.message);
    assert_int_equal(s->live, 0);
}

rating rate_saved(script *s, const char *folder) {
    pl_error error;
    pl_run saved = {
        .meta = json_pack("{s:i, s:i, s:{}}", "format_version", 1, "cases_planned", 1, "gate")};
    pl_comparison comparison = {.threshold = s->threshold};
    pl_saved_run loaded;
    require(pl_run_begin(&saved, folder, &error) &&
                pl_run_add(&saved, &(pl_measured_case){&s->m, ""}, &error) &&
                pl_run_end(&saved, &error) && pl_load_run(folder, &loaded, &error) &&
                pl_rate_gate(&loaded, &comparison, &error),
            "%s", error.message);
    assert_int_equal(comparison.rows.count, 1);
    rating summary = {pl_verdict_name(comparison.rows.items->verdict), comparison.rows.items->ratio,
                      pl_comparison_passes(&comparison, &error)};
    pl_comparison_free(&comparison);
    pl_saved_run_free(&loaded);
    pl_run_free(&saved);
    pl_remove_tree(folder);
    return summary;
}

void forget(script *s) {
    pl_measurement_free(&s->m);
    free(s->c.variants.items);
    free(s->ran.items);
}
