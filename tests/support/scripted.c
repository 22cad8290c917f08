#include "tests/support/scripted.h"

#include <inttypes.h>
#include <math.h>

#include "bench/compare/rate.h"
#include "bench/runs/run.h"
#include "tests/support/test.h"

enum { MOST_VARIANTS = 100 };

static struct {
    script *s;
    double deadline;
    uint64_t in_all[MOST_VARIANTS], in_life[MOST_VARIANTS][PL_LAYOUTS];
    bool is_first, shares_a_core;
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

/* Negative for a crash, which becomes the variant's status. */
static double call(pl_measurement *m, const pl_sample *batch, uint64_t number) {
    uint64_t *in_life = &stage.in_life[batch->variant][batch->layout],
             *in_all = &stage.in_all[batch->variant];
    uint32_t instance = batch->first + (uint32_t)(number % batch->count);
    scripted_call told = {batch->variant, batch->round, batch->layout,  instance,
                          (*in_life)++,   (*in_all)++,  stage.is_first, stage.shares_a_core};
    double ns = stage.s->times(&told, stage.s->context);
    if (ns < 0)
        pl_status_set(&m->results[batch->variant].status, PL_CRASH, PL_NO_INSTANCE, "as scripted");
    return ns;
}

/* A launch goes on until it has lasted `seconds`, and sets its own number of passes. */
static bool perform(pl_measurement *m, pl_sample *batch, double seconds, pl_error *error) {
    script *s = stage.s;
    bool is_launch = s->engine.batch == PL_BATCH_OF_ANY_LENGTH;
    if (is_launch) stage.in_life[batch->variant][batch->layout] = 0;
    /* Real engines make texts for every batch. */
    pl_text("batch %" PRIu64 " of %u", stage.in_all[batch->variant], batch->variant);

    double ns = 0;
    uint64_t calls = 0;
    for (; calls < (uint64_t)batch->count * batch->passes || (is_launch && ns < 1e9 * seconds);
         calls++) {
        double own = call(m, batch, calls);
        if (own < 0) return true;
        ns += own;
    }
    if (is_launch) batch->passes = (uint32_t)calls;
    batch->time_ns = batch->real_ns = (uint64_t)llround(ns);
    s->seconds = fmin(s->seconds + (ns + s->launch_ns) / 1e9, stage.deadline);
    return s->seconds < stage.deadline || pl_fail(error, PL_CANNOT_RUN, "out of time");
}

static bool check(pl_measurement *m, size_t variant, pl_error *error) {
    script *s = stage.s;
    pl_result *result = &m->results[variant];
    pl_sample batch = {(uint32_t)variant, .count = pl_pass_length(m->c), .passes = 1};
    bool ok = perform(m, &batch, 0, error);
    result->pass_seconds = ((double)batch.time_ns + s->launch_ns) / 1e9;
    result->may_age = s->may_age;
    result->writes_state = s->writes_state;
    result->only_computes = s->guarded_runs > 0;
    result->memory_bytes = 0;
    if (s->engine.batch == PL_BATCH_OF_ONE_RUN) result->first_run_ns = (double)batch.time_ns;
    return ok;
}

static bool wrap(pl_measurement *m, size_t variant, const pl_wrapper *wrapper, pl_error *error) {
    assert_int_equal(wrapper->kind, PL_COUNTER);
    pl_sample batch = {(uint32_t)variant, .count = wrapper->amount, .passes = 1};
    bool ok = perform(m, &batch, 0, error);
    wrapper->count->mean.of[PL_INSTRUCTIONS] = (double)batch.time_ns / batch.count;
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
    assert_true(pl_is_running(m, batch->variant));
    assert_true(!pl_batches_calls(m->c) || stage.live[batch->variant][batch->layout]);
    return perform(m, batch, seconds, error) && pl_append(&stage.s->ran, *batch, error);
}

static bool time_first_call(pl_measurement *m, const pl_sample *place, double *excess_ns,
                            pl_error *error) {
    assert_true(stage.live[place->variant][place->layout]);
    pl_sample again = *place;
    again.count = again.passes = 1;
    pl_sample first = again;
    bool ok = perform(m, &again, 0, error);
    stage.is_first = true;
    ok = ok && perform(m, &first, 0, error);
    stage.is_first = false;
    *excess_ns = (double)first.time_ns - (double)again.time_ns;
    return ok;
}

static bool run_guarded(pl_measurement *m, pl_sample *batches, size_t count, pl_error *error) {
    assert_true(m->results[PL_BASE].only_computes && m->results[PL_NEW].only_computes);
    stage.shares_a_core = count > 1;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (stage.s->guarded_runs == 0) {
            m->results[batches[i].variant].only_computes = false;
            continue;
        }
        stage.s->guarded_runs--;
        ok = run(m, &batches[i], 0, error);
    }
    stage.shares_a_core = false;
    return ok;
}

static void stop(pl_measurement *m, size_t variant) {
    (void)m;
    for (size_t layout = 0; layout < PL_LAYOUTS; layout++) {
        stage.s->live -= stage.live[variant][layout];
        stage.live[variant][layout] = false;
    }
}

/* It keeps what the real one states, and lacks what that lacks. */
static pl_engine stand_in_for(pl_engine engine) {
    engine.clock = &scripted_clock;
    engine.open = open_script;
    engine.check = check;
    engine.begin_round = NULL;
    engine.end_checks = NULL;
    engine.run = run;
    if (engine.start) engine.start = start;
    if (engine.stop) engine.stop = stop;
    if (engine.time_first_call) engine.time_first_call = time_first_call;
    if (engine.run_guarded) engine.run_guarded = run_guarded;
    if (engine.wrap) engine.wrap = wrap;
    engine.close = close_script;
    return engine;
}

static void set_stage(script *s) {
    static const pl_layout layouts[PL_LAYOUTS];
    static const pl_origin origins[] = {PL_FROM_A_FILE, PL_FROM_A_COMMAND, PL_FROM_A_FAMILY};
    memset(&stage, 0, sizeof stage);
    stage.s = s;
    if (!s->like) s->like = s->instances ? &pl_worker_engine : &pl_command_engine;
    s->engine = stand_in_for(*s->like);
    s->pool = (pl_instances){origins[s->drawn], .parameters = "", .count = s->instances,
                             .pool = {.bytes = 1, .hash = 1}};
    s->c = (pl_case){&s->engine,
                     PL_COMMAND,
                     .family = "",
                     .size = "",
                     .params = "",
                     .seed = "",
                     .lineup = s->lineup,
                     .pair = s->lineup == PL_PAIR ? "pair" : NULL,
                     .instances = s->instances ? &s->pool : NULL,
                     .budget_seconds = s->budget_seconds,
                     .may_run_over = s->may_run_over};
    require(s->variants <= MOST_VARIANTS, "too many variants");
    for (size_t i = 0; i < s->variants; i++)
        pl_push(&s->c.variants,
                ((pl_variant){"scripted", .version = i, .layouts = s->laid_out ? layouts : NULL}));
}

static double deadline_of(const script *s) {
    return s->time_limit > 0 ? s->time_limit : INFINITY;
}

void play(script *s) {
    pl_error error;
    set_stage(s);
    pl_time_share share = {deadline_of(s), s->budget_seconds, 0};
    pl_schedule schedule = pl_share_time(&share, s->budget_seconds, s->lineup, 0);
    schedule.pairs = s->pairs ? s->pairs : 1;
    schedule.threshold = s->threshold;
    schedule.seed = s->seed;
    s->m = (pl_measurement){.c = &s->c, .metric = s->metric, .samples.folder = "."};
    require(pl_measure(&s->m, &schedule, &error), "%s", error.message);
    assert_int_equal(s->live, 0);
}

static bool note_end(void *context, const pl_measurement *m, pl_error *error) {
    (void)m, (void)error;
    double **next = context;
    *(*next)++ = stage.s->seconds;
    return true;
}

void play_run(script *s, size_t cases, double *ends) {
    pl_error error;
    set_stage(s);
    pl_agenda agenda = {.terms = {s->metric, .budget_factor = 1, .threshold = s->threshold},
                        .folder = ".",
                        .deadline = deadline_of(s),
                        .take = note_end,
                        .context = &ends};
    for (size_t i = 0; i < cases; i++) pl_push(&agenda.cases, &s->c);
    require(pl_measure_cases(&agenda, &error), "%s", error.message);
}

rating rate_saved(script *s, const char *folder) {
    pl_error error;
    pl_run saved = {
        .meta = json_pack("{s:i, s:i, s:{}}", "format_version", 1, "cases_planned", 1, "gate")};
    pl_comparison comparison = {.metric = s->metric, .threshold = s->threshold};
    pl_saved_run loaded;
    require(pl_run_begin(&saved, folder, &error) &&
                pl_run_add(&saved, &(pl_measured_case){&s->m, ""}, &error) &&
                pl_run_end(&saved, &error) && pl_load_run(folder, &loaded, &error) &&
                pl_rate_gate(&loaded, &comparison, &error),
            "%s", error.message);
    assert_int_equal(comparison.rows.count, 1);
    rating summary = {pl_verdict_name(comparison.rows.items->verdict), comparison.rows.items->ratio,
                      pl_comparison_passes(&comparison, &error), PL_DONE};
    if (!summary.passes) summary.outcome = error.outcome;
    pl_comparison_free(&comparison);
    pl_saved_run_free(&loaded);
    pl_run_free(&saved);
    pl_remove_tree(folder);
    return summary;
}

void assert_within(double value, double right, double share) {
    require(fabs(value / right - 1) <= share, "%.9g is not %.9g", value, right);
}

rating expect_verdict(script s, const char *verdict, size_t rounds) {
    play(&s);
    rating got = rate_saved(&s, "run");
    require(strcmp(got.verdict, verdict) == 0, "%s, not %s: %g (%g to %g) in %zu rounds",
            got.verdict, verdict, got.ratio.value, got.ratio.low, got.ratio.high,
            s.m.samples.rounds);
    if (rounds) assert_int_equal(s.m.samples.rounds, rounds);
    assert_true(s.time_limit == 0 || s.seconds <= s.time_limit);
    forget(&s);
    return got;
}

void forget(script *s) {
    pl_measurement_free(&s->m);
    free(s->ran.items);
}
