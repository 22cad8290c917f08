#include "bench/measure/scheduler.h"

#include <math.h>

#include "bench/measure/draw.h"
#include "bench/measure/instructions.h"
#include "bench/measure/long_rounds.h"
#include "bench/measure/revisions.h"
#include "bench/measure/round.h"
#include "bench/measure/summary.h"
#include "bench/statistics/verdict.h"
#include "bench/system/interrupt.h"
#include "bench/system/machine.h"
#include "bench/system/remark.h"

/* Shares of the budget. A long round is there to find a cost that the usual ones miss, so it can be
 * shorter where they already point to a slowdown. */
static const double ROUND = 1.0 / 32, LONG_ROUND = 1.0 / 3, LONG_ROUND_IF_SLOWER = 1.0 / 16;

static const double FOR_THE_DRAW = 1.0 / 8;
/* Beyond the shorter share. Long launches cannot take turns, so a longer one only drifts more. */
static const double AMPLE_LAUNCH_SECONDS = 0.5;

/* Of a case's time under a limit, since nothing tells how long a cleanup will take. */
static const double KEPT_FOR_CLEANUP = 1.0 / 3;

/* No noise explains a lag of both. */
static const double LAG_FACTOR = 2, LAG_SECONDS = 0.2;

enum {
    FEWEST_BENCH_ROUNDS = 10,
    MOST_BUDGETS_FOR_A_STEP = 4,
    LONG_ROUNDS_TO_PREVAIL = 3,
    FEWEST_RUNS_FOR_SAME = 48, /* or a cost on one run in many would go unseen */
};

typedef struct {
    pl_measurement *m;
    const pl_schedule *schedule;
    pl_turns turns;
    double began, round_seconds, long_round_seconds; /* the last two as last seen */
    double base_first_seconds;

    double long_share; /* of the budget, for a long round; 0 until there has been one */
    bool confirmed;    /* whether a long round has borne the usual ones out */
    bool lengthened;   /* whether long rounds have taken the place of the usual ones */
} scheduler;

static double now(const scheduler *s) {
    return s->m->c->engine->clock->now();
}

static size_t count_running(const pl_measurement *m) {
    size_t running = 0;
    for (size_t i = 0; i < pl_row_count(m->c); i++) running += pl_is_running(m, i);
    return running;
}

static bool is_pair(const scheduler *s) {
    return s->schedule->pairs > 0 && count_running(s->m) == PL_SIDES;
}

/* The new side was cut off, and what it had taken by then may already show a slowdown. Where a
 * batch can be of any length, its length shows nothing. */
static void note_lag(const scheduler *s, double seconds, double base_seconds) {
    bool length_tells = s->m->c->engine->batch != PL_BATCH_OF_ANY_LENGTH;
    bool far_behind =
        seconds > LAG_FACTOR * (1 + s->schedule->threshold) * base_seconds + LAG_SECONDS;
    if (is_pair(s) && s->m->metric == PL_TIME_METRIC && length_tells && far_behind)
        s->m->results[PL_NEW].least_ratio = seconds / base_seconds;
}

static bool run_first(scheduler *s, pl_error *error) {
    bool one_core = s->schedule->may_pin;
    for (size_t i = 0; i < s->m->c->variants.count; i++) {
        double began = now(s);
        bool ok = !pl_is_running(s->m, i) || s->m->c->engine->check(s->m, i, error);
        if (i == PL_BASE) s->base_first_seconds = now(s) - began;
        if (!ok && i == PL_NEW) note_lag(s, now(s) - began, s->base_first_seconds);
        if (!ok && !s->schedule->pairs) s->m->results[i].status = pl_unmeasured(PL_STILL_RUNNING);
        if (!ok) return false;
        one_core &= !(pl_is_running(s->m, i) && s->m->results[i].several_cores);
    }
    if (one_core) pl_pin_here();
    pl_plan_turns(&s->turns);
    return true;
}

static bool counts_only(const scheduler *s) {
    return s->schedule->pairs > 0 && s->m->metric == PL_INSTRUCTIONS_METRIC;
}

static pl_round round_for(const scheduler *s, size_t number, bool is_long) {
    double budget = counts_only(s) ? 0 : s->schedule->budget_seconds;
    return (pl_round){(uint32_t)number, budget * ROUND, is_long ? budget * s->long_share : 0};
}

static bool add_round(scheduler *s, bool is_long, pl_samples *samples, size_t *rounds,
                      pl_error *error) {
    double began = now(s);
    if (!pl_run_round(&s->turns, round_for(s, *rounds, is_long), samples, error)) {
        const pl_part *parts = s->turns.parts, *base = &parts[PL_BASE];
        if (s->turns.running_now == PL_NEW)
            note_lag(s, parts[PL_NEW].seconds,
                     parts[PL_NEW].calls * (base->calls > 0
                                                ? base->seconds / base->calls
                                                : s->base_first_seconds / base->plan.instances));
        return false;
    }
    ++*rounds;
    *(is_long ? &s->long_round_seconds : &s->round_seconds) = now(s) - began;
    return true;
}

static pl_rounds rounds_of(const pl_measurement *m, const pl_samples *samples, size_t count,
                           double figures[PL_SIDES][PL_MOST_ROUNDS]) {
    for (size_t side = 0; side < PL_SIDES; side++)
        pl_round_figures(samples, side, PL_ANY_LAYOUT, m->metric, count, figures[side]);
    return (pl_rounds){figures[PL_BASE], figures[PL_NEW], count, m->c->variants.items->layouts};
}

/* By the last look, or by an early one. */
static pl_verdict verdict_now(const scheduler *s, bool last) {
    const pl_measurement *m = s->m;
    double figures[PL_SIDES][PL_MOST_ROUNDS];
    pl_rounds rounds = rounds_of(m, &m->samples, m->rounds, figures);
    pl_interval ratio;
    if (last)
        return pl_verdict_of_rounds(rounds, s->schedule->threshold, s->schedule->pairs, &ratio);
    pl_verdict verdict = pl_look_early(rounds, s->schedule->threshold, s->schedule->pairs);
    bool few_runs = m->c->engine->batch == PL_BATCH_OF_ONE_RUN &&
                    m->samples.count < (size_t)PL_SIDES * FEWEST_RUNS_FOR_SAME;
    return verdict == PL_SAME && few_runs ? PL_INCONCLUSIVE : verdict;
}

/* For the long round that is still owed. 0 where none could show anything. */
static double long_share_wanted(const scheduler *s) {
    const pl_measurement *m = s->m;
    if (s->lengthened || s->turns.first_meetings || m->metric == PL_MEMORY_METRIC ||
        counts_only(s) || m->rounds == 0)
        return 0;
    double figures[PL_SIDES][PL_MOST_ROUNDS], share = LONG_ROUND;
    if (!pl_batches_calls(m->c))
        share =
            fmin(share, LONG_ROUND_IF_SLOWER + AMPLE_LAUNCH_SECONDS / s->schedule->budget_seconds);
    if (is_pair(s)) {
        pl_rounds r = rounds_of(m, &m->samples, m->rounds, figures);
        pl_interval ratio = pl_estimate(r.new, r.base, r.count, PL_CONFIDENCE);
        if (ratio.value > 1 + s->schedule->threshold / 2 &&
            pl_verdict_of_ratio(ratio, s->schedule->threshold) != PL_SAME)
            share = LONG_ROUND_IF_SLOWER;
    }
    for (size_t i = 0; i < pl_row_count(m->c); i++) {
        if (!pl_is_running(m, i) || !m->results[i].keeps_state) continue;
        double passes = m->c->variants.items[i].layouts ? 1 : PL_LAYOUTS_IN_SET;
        bool has_room = passes * m->results[i].pass_seconds < s->schedule->budget_seconds * share;
        if (has_room || !pl_batches_calls(m->c)) return share;
    }
    return 0;
}

/* A launch overshoots the time that it is asked for, as it also has to find its number of calls. */
static double long_seconds(const scheduler *s, double share) {
    return share * s->schedule->budget_seconds * (pl_batches_calls(s->m->c) ? 1.1 : 1.6);
}

/* Takes long rounds for as long as they disagree with the usual ones. If they still do after three,
 * or when time is up, they are the ones to go by, and all further rounds are long. */
static bool check_length(scheduler *s, double share, pl_error *error) {
    pl_measurement *m = s->m;
    pl_samples samples = {.folder = m->samples.folder};
    size_t rounds = 0;
    bool ok = true, disagree = false, slower = is_pair(s) && verdict_now(s, true) == PL_SLOWER;
    /* Under a limit, a shorter one is better than none. */
    share *= fmin(1, 0.9 * (s->schedule->share_ends - now(s)) / long_seconds(s, share));
    if (!(share > ROUND)) return true;
    s->long_share = share;
    s->long_round_seconds = long_seconds(s, share);
    while (ok && (rounds == 0 || disagree) && rounds < LONG_ROUNDS_TO_PREVAIL &&
           now(s) + s->long_round_seconds < s->schedule->share_ends) {
        ok = add_round(s, true, &samples, &rounds, error);
        disagree = pl_long_rounds_disagree(m, &samples, rounds);
        if (!slower || !disagree) continue;
        double figures[PL_SIDES][PL_MOST_ROUNDS];
        pl_rounds r = rounds_of(m, &samples, rounds, figures);
        disagree = r.new[rounds - 1] < r.base[rounds - 1] * (1 + s->schedule->threshold);
    }
    /* A slowdown that was shown falls only to long rounds that deny it, and not to a single one. */
    disagree &= !slower || rounds > 1;
    if (disagree) {
        pl_samples_free(&m->samples);
        m->samples = samples;
        m->rounds = rounds;
        s->lengthened = true;
    } else {
        pl_samples_free(&samples);
    }
    s->confirmed = !disagree && rounds > 0;
    return ok;
}

static size_t fewest_rounds(const scheduler *s) {
    if (s->schedule->pairs == 0) return s->lengthened ? PL_FEWEST_ROUNDS : FEWEST_BENCH_ROUNDS;
    return is_pair(s) && !counts_only(s) ? pl_rounds_for_a_change(s->schedule->pairs)
                                         : PL_FEWEST_ROUNDS;
}

static double next_seconds(const scheduler *s) {
    return s->lengthened ? s->long_round_seconds : s->round_seconds;
}

static bool may_stop(const scheduler *s) {
    const pl_schedule *schedule = s->schedule;
    size_t rounds = s->m->rounds;
    double next_ends = now(s) + next_seconds(s);
    if (count_running(s->m) == 0 || rounds == PL_MOST_ROUNDS) return true;
    if (rounds == 0) return false;
    /* The long round comes last, and time is kept for it once there are rounds to check. Under a
     * limit, a slowdown that is not yet shown needs that time more. */
    double owed = rounds >= PL_FEWEST_ROUNDS ? long_share_wanted(s) : 0;
    if (owed != LONG_ROUND_IF_SLOWER || isinf(schedule->share_ends))
        next_ends += long_seconds(s, owed);
    if (next_ends > schedule->deadline ||
        (next_ends > schedule->share_ends && (schedule->pairs || rounds >= PL_FEWEST_ROUNDS)))
        return true;
    bool spent = next_ends > s->began + schedule->budget_seconds,
         enough = rounds >= fewest_rounds(s);
    if (schedule->pairs == 0)
        return spent && enough &&
               !(s->m->c->may_run_over && s->m->metric == PL_TIME_METRIC &&
                 next_ends < s->began + MOST_BUDGETS_FOR_A_STEP * schedule->budget_seconds &&
                 pl_a_step_is_in_doubt(s->m));
    if (!is_pair(s) || counts_only(s)) return enough;
    return (spent && enough) || verdict_now(s, spent) != PL_INCONCLUSIVE;
}

static void tell_time_left(const scheduler *s) {
    const pl_schedule *schedule = s->schedule;
    double spent = now(s) - s->began,
           needed = next_seconds(s) * ((double)fewest_rounds(s) - (double)s->m->rounds);
    if (schedule->observe)
        schedule->observe(schedule->context, fmax(schedule->budget_seconds - spent, needed));
    else if (s->m->rounds == 1 && needed > 2 * schedule->budget_seconds + 3 &&
             isinf(schedule->deadline))
        pl_remark(
            "puzzlelab: note: the fewest rounds will take about %.0f s more, which is over the "
            "budget; --time-limit sets a hard limit",
            needed);
}

static bool run_rounds(scheduler *s, pl_error *error) {
    pl_measurement *m = s->m;
    for (bool ok = true; ok;) {
        bool stop = may_stop(s);
        double share = stop ? long_share_wanted(s) : 0;
        if (share > 0) {
            ok = check_length(s, share, error);
            if (ok && !s->lengthened) return true;
        } else if (stop) {
            return true;
        } else {
            tell_time_left(s);
            ok = add_round(s, s->lengthened, &m->samples, &m->rounds, error);
        }
    }
    return false;
}

static bool count_all(pl_measurement *m, pl_error *error) {
    for (size_t i = 0; m->metric == PL_INSTRUCTIONS_METRIC && i < pl_row_count(m->c); i++)
        if (pl_is_running(m, i) && !pl_count_instructions(m, i, pl_pass_length(m->c), error))
            return false;
    return true;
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
    scheduler s = {.m = m, .turns.m = m, .began = clock->now()};
    pl_schedule own = less_cleanup(*whole, m->c, s.began), *schedule = &own;
    s.schedule = schedule;
    pl_random_absorb(&s.turns.random, schedule->seed);
    double outer = clock->set_deadline(schedule->deadline);
    bool ok = pl_measurement_open(m, error) && run_first(&s, error) &&
              pl_probe_draw(m, FOR_THE_DRAW * schedule->budget_seconds, error) &&
              run_rounds(&s, error);
    if (schedule->may_pin) pl_unpin();
    ok = ok && count_all(m, error);
    bool cut_off = !ok && m->results && !pl_interruption() && now(&s) >= schedule->deadline;
    if (cut_off && m->metric == PL_INSTRUCTIONS_METRIC) {
        m->rounds = 0;
        pl_samples_drop(&m->samples, 0);
    }
    bool unconfirmed = (ok || cut_off) && !s.confirmed && long_share_wanted(&s) > 0;
    for (size_t i = 0; unconfirmed && i < pl_row_count(m->c); i++)
        if (m->results[i].keeps_state) m->results[i].caution = PL_NO_LONG_ROUND;
    clock->set_deadline(outer);
    pl_measurement_close(m);
    if (!ok && !cut_off) return false;
    pl_summarise(m);
    return true;
}
