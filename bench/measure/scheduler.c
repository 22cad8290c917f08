#include "bench/measure/scheduler.h"

#include <math.h>

#include "bench/measure/control.h"
#include "bench/measure/count.h"
#include "bench/measure/draw.h"
#include "bench/measure/explain.h"
#include "bench/measure/need.h"
#include "bench/measure/round.h"
#include "bench/measure/summary.h"
#include "bench/system/interrupt.h"
#include "bench/system/machine.h"
#include "bench/system/remark.h"

/* Shares of the budget. A round of calls must be long beside starting its workers. */
static const double ROUND_OF_CALLS = 1.0 / 32, ROUND_OF_PROGRAMS = 1.0 / 64;
static const double FOR_THE_DRAW = 1.0 / 8;

/* The same for a round of long lives. It is there to find a cost that the usual rounds miss, so it
 * can be shorter where they already point to a slowdown. */
static const double LONG_ROUND_OF_CALLS = 1.0 / 3, LONG_ROUND_OF_PROGRAMS = 1.0 / 4;
static const double LONG_ROUND_IF_SLOWER = 1.0 / 16;

/* Rounds in the second half of PL_MOST_ROUNDS grow by this, so that overtime fits in. */
static const double GROWTH = 1.06;

/* Of a case's time under a limit, since nothing tells how long a cleanup will take. */
static const double KEPT_FOR_CLEANUP = 1.0 / 3;

/* No noise explains a lag of both. */
static const double LAG_FACTOR = 2, LAG_SECONDS = 0.2;

/* For estimates of what the controls take, which must not run into the time limit. */
static const double TO_BE_SAFE = 1.25;

typedef struct {
    pl_measurement *m;
    pl_schedule *schedule;
    pl_turns turns;
    double began, base_first_seconds;

    pl_way way; /* of the rounds that are the measurement's */
    double round_took;

    pl_samples controls;
    size_t rounds_before_controls;
    double control_took;
    double long_seconds; /* as asked of the first round of long lives; 0 until then */
} scheduler;

static double now(const scheduler *s) {
    return s->m->c->engine->clock->now();
}

/* The new side was cut off, and what it had taken by then may already show a slowdown. Where a
 * batch can be of any length, its length shows nothing. */
static void note_lag(const scheduler *s, double seconds, double base_seconds) {
    bool length_tells = s->m->c->engine->batch != PL_BATCH_OF_ANY_LENGTH;
    bool far_behind =
        seconds > LAG_FACTOR * (1 + s->schedule->threshold) * base_seconds + LAG_SECONDS;
    if (pl_is_live_pair(s->m) && s->m->metric == PL_TIME_METRIC && length_tells && far_behind)
        s->m->results[PL_NEW].least_ratio = seconds / base_seconds;
}

/* A program that times itself sets its own pace. The usual budget may not hold one run, and would
 * then leave no overtime. */
static void allow_for_figures(scheduler *s) {
    static const double ROUNDS_IN_A_BUDGET = 3;
    const pl_measurement *m = s->m;
    s->schedule->pairs *= pl_pairs_within(m);
    if (m->figures.count == 0 || m->c->budget_was_given) return;
    double round_seconds = 0;
    for (size_t i = 0; i < m->c->variants.count; i++) round_seconds += m->results[i].pass_seconds;
    s->schedule->budget_seconds *=
        fmax(1, ROUNDS_IN_A_BUDGET * round_seconds / m->c->budget_seconds);
}

static bool run_first(scheduler *s, pl_error *error) {
    pl_measurement *m = s->m;
    bool one_core = s->schedule->may_pin;
    for (size_t i = 0; i < m->c->variants.count; i++) {
        double began = now(s);
        if (pl_is_running(m, i) && !pl_run_first(m, i, error)) {
            if (i == PL_NEW) note_lag(s, now(s) - began, s->base_first_seconds);
            if (m->c->lineup != PL_PAIR) m->results[i].status = pl_unmeasured(PL_STILL_RUNNING);
            return false;
        }
        if (i == PL_BASE) s->base_first_seconds = now(s) - began;
        if (pl_is_running(m, i) && m->results[i].several_cores) one_core = false;
    }
    const pl_engine *engine = m->c->engine;
    if (m->state && engine->end_checks && !engine->end_checks(m, error)) return false;
    allow_for_figures(s);
    if (one_core) pl_pin_to_core(sched_getcpu());
    pl_begin_turns(&s->turns);
    s->way = pl_may_share_a_core(m) ? PL_SHARING_A_CORE : PL_IN_TURNS;
    return true;
}

/* A gate of instruction counts needs times only to fill its rows. */
static double budget_of(const scheduler *s) {
    return pl_counts_only(s->m) ? 0 : s->schedule->budget_seconds;
}

static double long_seconds(const scheduler *s) {
    if (s->long_seconds > 0) return s->long_seconds;
    if (pl_points_to_a_slowdown(s->m, s->schedule)) return budget_of(s) * LONG_ROUND_IF_SLOWER;
    return budget_of(s) *
           (pl_batches_calls(s->m->c) ? LONG_ROUND_OF_CALLS : LONG_ROUND_OF_PROGRAMS);
}

/* Under a time limit, a shorter one is better than one that is cut off. */
static double long_seconds_that_fit(const scheduler *s) {
    double fit = (s->schedule->deadline - now(s) - s->round_took) / TO_BE_SAFE;
    return fmin(long_seconds(s), fmax(fit, budget_of(s) * LONG_ROUND_IF_SLOWER));
}

static bool take_round(scheduler *s, pl_way way, pl_samples *samples, double *took,
                       pl_error *error) {
    if (way == PL_LONG_LIVES && s->long_seconds == 0) s->long_seconds = long_seconds_that_fit(s);
    double share = pl_batches_calls(s->m->c) ? ROUND_OF_CALLS : ROUND_OF_PROGRAMS;
    double growth = pow(GROWTH, fmax(0, (double)samples->rounds - PL_MOST_ROUNDS / 2.0));
    pl_round round = {way, (uint32_t)samples->rounds, budget_of(s) * share * growth,
                      s->long_seconds};
    double began = now(s);
    bool ok = pl_run_round(&s->turns, round, samples, error);
    *took = now(s) - began;
    if (ok || s->turns.running_now != PL_NEW) return ok;

    const pl_part *base = &s->turns.parts[PL_BASE], *new = &s->turns.parts[PL_NEW];
    double base_call_seconds = base->calls > 0 ? base->seconds / base->calls
                                               : s->base_first_seconds / base->plan.instances;
    note_lag(s, new->seconds, base_call_seconds * new->calls);
    return false;
}

static const pl_control_terms *control_terms(const scheduler *s) {
    if (pl_counts_only(s->m)) return NULL;
    return pl_control_terms_for(s->m, s->way, long_seconds(s));
}

/* Those that the terms still ask for, or else the next one. */
static double controls_take(const scheduler *s, const pl_control_terms *terms) {
    double each = s->control_took;
    if (s->controls.rounds == 0)
        each = terms->way == PL_LONG_LIVES ? fmax(long_seconds(s), s->round_took) : s->round_took;
    return TO_BE_SAFE * each * fmax(1, (double)terms->fewest - (double)s->controls.rounds);
}

static pl_standing standing_of(const scheduler *s) {
    const pl_schedule *schedule = s->schedule;
    pl_measurement *m = s->m;
    const pl_control_terms *terms = control_terms(s);
    double spent = now(s) - s->began;
    /* A run of `bench` can be resumed, so a case takes what an interval needs from the later ones.
     */
    bool may_take_all = m->c->lineup != PL_PAIR && m->samples.rounds < PL_FEWEST_ROUNDS;
    return (pl_standing){.rounds = m->samples.rounds,
                         .fewest_rounds = pl_fewest_rounds(m, schedule, s->way),
                         .recent_rounds = m->samples.rounds - s->rounds_before_controls,
                         .need = pl_need_of(m, schedule),
                         .control = terms ? pl_hold_against(m, &s->controls, terms) : PL_CONFIRMED,
                         .round_takes = s->round_took,
                         .control_takes = terms ? controls_take(s, terms) : 0,
                         .budget_left = schedule->budget_seconds + schedule->spare_seconds - spent,
                         .overtime_left = pl_most_budgets(m->c) * schedule->budget_seconds - spent,
                         .limit_left =
                             (may_take_all ? schedule->deadline : schedule->share_ends) - now(s)};
}

static void tell_time_left(const scheduler *s, pl_standing standing) {
    const pl_schedule *schedule = s->schedule;
    double needed =
        standing.round_takes * ((double)standing.fewest_rounds - (double)standing.rounds);
    bool in_overtime = standing.budget_left < 0 && standing.need == PL_WORTH_OVERTIME;
    double allowed = in_overtime ? standing.overtime_left : standing.budget_left;
    if (schedule->observe) schedule->observe(schedule->context, fmax(allowed, needed));
    bool overruns = needed > 2 * schedule->budget_seconds + 3 && isinf(schedule->deadline);
    if (s->m->c->lineup == PL_PAIR && standing.rounds == 1 && overruns)
        pl_remark("puzzlelab: note: the fewest rounds that give an interval will take about %.0f s "
                  "more, which is over the --budget; --time-limit sets a hard limit",
                  needed);
}

/* The control rounds so far become the measurement's. */
static void go_on_as(scheduler *s, pl_way way) {
    pl_samples_free(&s->m->samples);
    s->m->samples = s->controls;
    s->controls = (pl_samples){.folder = s->controls.folder};
    s->rounds_before_controls = 0;
    s->way = way;
    s->round_took = s->control_took;
}

static bool take_step(scheduler *s, pl_step step, pl_error *error) {
    if (step == PL_TAKE_A_ROUND)
        return take_round(s, s->way, &s->m->samples, &s->round_took, error);
    if (s->controls.rounds == 0) s->rounds_before_controls = s->m->samples.rounds;
    pl_way way = control_terms(s)->way;
    if (step == PL_TAKE_A_CONTROL) return take_round(s, way, &s->controls, &s->control_took, error);
    go_on_as(s, way);
    return true;
}

static bool run_rounds(scheduler *s, pl_error *error) {
    while (pl_count_running(s->m) > 0) {
        /* A side has tried more than computing, and so all begins again, in plain turns. */
        if (pl_is_guarded(s->way) && !pl_only_computes(s->m)) {
            pl_samples_drop(&s->controls, 0);
            go_on_as(s, PL_IN_TURNS);
        }
        pl_standing standing = standing_of(s);
        pl_step step = pl_next_step(standing);
        if (step == PL_STOP) break;
        tell_time_left(s, standing);
        if (!take_step(s, step, error)) return false;
    }
    return true;
}

static bool count_all(pl_measurement *m, pl_error *error) {
    for (size_t i = 0; m->metric == PL_INSTRUCTIONS_METRIC && i < pl_row_count(m->c); i++)
        if (pl_is_running(m, i) && !pl_count_instructions(m, i, pl_pass_length(m->c), error))
            return false;
    return true;
}

/* What the time limit left open. */
static void note_doubts(const scheduler *s) {
    pl_measurement *m = s->m;
    pl_standing standing = standing_of(s);
    bool unconfirmed = standing.rounds >= PL_FEWEST_ROUNDS && standing.control != PL_CONFIRMED;
    /* Only a gate's verdict can take the controls' ratio in. */
    bool has_ratio = s->controls.rounds > 0 && m->c->lineup == PL_PAIR;
    for (size_t i = 0; unconfirmed && i < pl_row_count(m->c); i++) {
        if (has_ratio)
            m->results[i].control_speedup = pl_speedup_in(m, &s->controls, i);
        else
            m->results[i].caution = PL_NO_CONTROL;
    }
    bool unsettled = standing.need == PL_WORTH_OVERTIME || standing.control != PL_CONFIRMED;
    /* Figures go with the case's memory, so they cannot wait for a second try. */
    m->wants_more_time = pl_is_live_pair(m) && m->figures.count == 0 && unsettled &&
                         standing.limit_left < standing.overtime_left;
}

static pl_schedule less_cleanup(pl_schedule schedule, const pl_case *c, double now) {
    const pl_program *own = c->variants.items->own;
    if (!own || !own->cleanup || isinf(schedule.share_ends)) return schedule;
    double kept = KEPT_FOR_CLEANUP * (schedule.share_ends - now);
    schedule.share_ends -= kept;
    schedule.deadline -= kept;
    schedule.budget_seconds = fmax(0, fmin(schedule.budget_seconds, schedule.share_ends - now));
    return schedule;
}

bool pl_measure(pl_measurement *m, const pl_schedule *whole, pl_error *error) {
    const pl_clock *clock = m->c->engine->clock;
    double began = clock->now();
    pl_schedule schedule = less_cleanup(*whole, m->c, began);
    scheduler s = {m, &schedule, .turns.m = m, .began = began,
                   .controls.folder = m->samples.folder};
    pl_random_absorb(&s.turns.random, schedule.seed);

    double outer = clock->set_deadline(schedule.deadline);
    bool ok = pl_measurement_open(m, error) && run_first(&s, error) &&
              pl_probe_draw(m, FOR_THE_DRAW * schedule.budget_seconds, error) &&
              run_rounds(&s, error);
    if (schedule.may_pin) pl_unpin();
    ok = ok && count_all(m, error);
    bool cut_off = !ok && m->results && !pl_interruption() && now(&s) >= schedule.deadline;
    if (cut_off && m->metric == PL_INSTRUCTIONS_METRIC) pl_samples_drop(&m->samples, 0);
    if (cut_off && m->c->engine->batch == PL_BATCH_OF_ONE_RUN && schedule.deadline > began)
        pl_remark("puzzlelab: note: --time-limit stopped a command, which may have left a lock or "
                  "an unfinished file");
    if (ok || cut_off) note_doubts(&s);
    pl_samples_free(&s.controls);
    /* The times are in, so counting may take none of what later cases need for theirs. */
    clock->set_deadline(fmin(schedule.share_ends, schedule.deadline));
    if (ok || cut_off) ok = pl_explain_variants(m, error);
    clock->set_deadline(outer);

    if (m->c->instances) m->pool_hash = m->c->instances->pool.hash;
    pl_measurement_close(m);
    if (ok) pl_summarise(m);
    return ok;
}
