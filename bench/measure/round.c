#include "bench/measure/round.h"

#include <math.h>

/* Beside a slow variant, a fast one still gets this share of its time, at little cost. The floor is
 * steady and quick, and needs only part of a variant's. */
static const double SHARE_OF_SLOWEST = 0.05, SHARE_OF_FLOOR = 0.25;

/* Two versions of one code lose as much to each switch, so their batches can be shorter, and lie
 * closer in time. */
static const double SHARE_IN_A_PAIR = 0.25;

/* Where a process lives for one batch: long beside its start. */
static const double LAUNCH_SECONDS = 5e-3;

/* A longer batch warms the caches itself. */
static const double LONG_BATCH_SECONDS = 20e-3;

/* Variants that differ by less get the same batches, so that nothing but chance parts equal ones.
 */
static const double MOST_BETWEEN_TWINS = 1.5;

static size_t count_of(const pl_turns *t) {
    return t->m->c->variants.count;
}

static const pl_variant *variant_of(const pl_turns *t, size_t i) {
    return &t->m->c->variants.items[i];
}

static size_t twin_of(const pl_turns *t, size_t i) {
    const pl_result *results = t->m->results;
    for (size_t other = 0; other < i && !variant_of(t, i)->floor; other++)
        if (pl_is_running(t->m, other) && t->parts[other].twin == other &&
            fabs(log(results[other].pass_seconds / results[i].pass_seconds)) <
                log(MOST_BETWEEN_TWINS))
            return other;
    return i;
}

void pl_plan_turns(pl_turns *t) {
    const pl_measurement *m = t->m;
    t->parts = pl_keep_zeros(count_of(t), sizeof *t->parts);
    t->order = pl_keep_zeros(count_of(t), sizeof *t->order);
    for (size_t i = 0; i < count_of(t); i++)
        t->first_meetings |= pl_is_running(m, i) && m->results[i].remembers_answers;
    double batch_seconds =
        m->c->engine->batch_seconds * (m->c->lineup == PL_PAIR ? SHARE_IN_A_PAIR : 1);
    for (uint32_t i = 0; i < count_of(t); i++) {
        pl_part *part = &t->parts[i];
        t->order[i] = i;
        if (!pl_is_running(m, i)) continue;
        part->twin = twin_of(t, i);
        double pass_seconds = m->results[part->twin].pass_seconds;
        double passes = pl_batches_calls(m->c) ? batch_seconds / pass_seconds : 1;
        part->plan =
            pl_plan_batches(pl_pass_length(m->c), t->first_meetings ? fmin(passes, 1) : passes,
                            variant_of(t, i)->layouts ? PL_LAYOUTS_IN_SET : 1);
        part->batch_seconds = pass_seconds * part->plan.passes / part->plan.slices;
    }
}

static bool is_long(const pl_turns *t, pl_round round, size_t i) {
    return round.long_seconds > 0 && t->m->results[i].keeps_state;
}

static double share_of(const pl_turns *t, pl_round round, size_t i) {
    double sharing = 0, slowest = 0;
    for (size_t other = 0; other < count_of(t); other++) {
        const pl_part *part = &t->parts[other];
        if (!pl_is_running(t->m, other) || variant_of(t, other)->floor) continue;
        sharing += !is_long(t, round, i) || is_long(t, round, other);
        if (pl_batches_calls(t->m->c))
            slowest = fmax(slowest, part->batch_seconds * part->plan.slices);
    }
    return fmax((is_long(t, round, i) ? round.long_seconds : round.seconds) / sharing,
                slowest * SHARE_OF_SLOWEST) *
           (variant_of(t, i)->floor ? SHARE_OF_FLOOR : 1);
}

static pl_batch_plan plan_in(const pl_turns *t, pl_round round, size_t i) {
    pl_batch_plan plan = t->parts[i].plan;
    if (round.long_seconds > 0) {
        plan.layouts = 1;
        plan.fewest_batches = plan.slices;
    }
    return plan;
}

/* Whether each variant takes the round in a single launch. */
static bool is_one_launch(const pl_turns *t, pl_round round) {
    return round.long_seconds > 0 && t->m->c->engine->batch == PL_BATCH_OF_ANY_LENGTH;
}

static void deal_batches(pl_turns *t, pl_round round) {
    for (size_t i = 0; i < count_of(t); i++) {
        pl_part *part = &t->parts[i];
        part->batches = part->taken = 0;
        if (!pl_is_running(t->m, i)) continue;
        pl_batch_plan plan = plan_in(t, round, i);
        bool once = t->first_meetings || is_one_launch(t, round);
        double seconds = t->parts[pl_is_running(t->m, part->twin) ? part->twin : i].batch_seconds;
        part->batches = pl_batches_near(&plan, once ? 0 : share_of(t, round, i) / seconds);
    }
}

/* A random order, then its mirror image, so that steady drift favours no one. */
static void reorder(pl_turns *t, uint32_t *group, uint32_t count, uint32_t turn) {
    if (turn % 2 == 0) pl_random_shuffle(&t->random, group, count);
    for (uint32_t i = 0; turn % 2 == 1 && i < count / 2; i++) {
        uint32_t moved = group[i];
        group[i] = group[count - 1 - i];
        group[count - 1 - i] = moved;
    }
}

/* Odd and even rounds have their own sets of layouts, and a long round one layout of its set. */
static pl_sample batch_in(const pl_turns *t, pl_round round, uint32_t i, uint32_t index) {
    pl_batch_plan plan = plan_in(t, round, i);
    pl_sample batch = pl_batch_at(&plan, index, round.number / 2);
    if (variant_of(t, i)->layouts)
        batch.layout = round.number % 2 * PL_LAYOUTS_IN_SET +
                       (plan.layouts > 1 ? batch.layout : round.number / 2 % PL_LAYOUTS_IN_SET);
    batch.variant = i;
    batch.round = round.number;
    return batch;
}

static bool run_batch(pl_turns *t, pl_round round, pl_sample *batch, pl_error *error) {
    const pl_engine *engine = t->m->c->engine;
    pl_part *part = &t->parts[batch->variant];
    if (!pl_is_running(t->m, batch->variant)) return true;
    double asked = is_one_launch(t, round) ? share_of(t, round, batch->variant)
                                           : fmin(LAUNCH_SECONDS, round.seconds / 2);
    t->running_now = batch->variant;
    part->calls += (double)batch->count * batch->passes;

    double began = engine->clock->now();
    pl_scope scope = pl_open_scope();
    bool ok = engine->run(t->m, batch, asked, error);
    pl_end_batch(scope, t->m, batch->variant, ok, error);
    double took = engine->clock->now() - began;

    part->seconds += took;
    if (!pl_batches_calls(t->m->c) && round.long_seconds == 0) {
        part->launches++;
        part->batch_seconds += (fmax(took, 1e-6) - part->batch_seconds) / part->launches;
    }
    return ok;
}

/* The first batch of a process is not timed, since it pays for what is done only once. */
static bool start_and_warm(pl_turns *t, pl_round round, uint32_t i, uint32_t layout,
                           pl_error *error) {
    const pl_part *part = &t->parts[i];
    uint32_t layouts = plan_in(t, round, i).layouts;
    if (layout >= layouts || !pl_is_running(t->m, i)) return true;
    pl_sample batch = batch_in(t, round, i, part->plan.slices - 1);
    if (layouts > 1) batch.layout = batch.layout / layouts * layouts + layout;
    bool warm = !t->first_meetings &&
                (part->batch_seconds < LONG_BATCH_SECONDS || t->m->results[i].keeps_state);
    t->running_now = SIZE_MAX;
    pl_scope scope = pl_open_scope();
    bool started = t->m->c->engine->start(t->m, i, batch.layout, error);
    if (!pl_end_batch(scope, t->m, i, started, error)) return false;
    return !warm || run_batch(t, round, &batch, error);
}

static bool take_turn(pl_turns *t, pl_round round, uint32_t i, pl_samples *samples,
                      pl_error *error) {
    if (!pl_is_running(t->m, i)) return true;
    pl_sample batch = batch_in(t, round, i, t->parts[i].taken++);
    return run_batch(t, round, &batch, error) &&
           (!pl_is_running(t->m, i) || pl_samples_add(samples, &batch, error));
}

static bool run_group(pl_turns *t, pl_round round, uint32_t *group, uint32_t count,
                      pl_samples *samples, pl_error *error) {
    bool lives_on = pl_batches_calls(t->m->c);
    uint32_t turns = 0;
    bool ok = true;
    for (size_t place = 0; place < count; place++)
        if (t->parts[group[place]].batches > turns) turns = t->parts[group[place]].batches;
    for (uint32_t layout = 0; lives_on && layout < PL_LAYOUTS_IN_SET; layout++) {
        reorder(t, group, count, layout);
        for (size_t place = 0; ok && place < count; place++)
            ok = start_and_warm(t, round, group[place], layout, error);
    }
    for (uint32_t turn = 0; ok && turn < turns; turn++) {
        reorder(t, group, count, turn);
        for (size_t place = 0; ok && place < count; place++)
            if (pl_takes_turn(t->parts[group[place]].batches, turns, turn))
                ok = take_turn(t, round, group[place], samples, error);
    }
    for (size_t place = 0; lives_on && place < count; place++)
        t->m->c->engine->stop(t->m, group[place]);
    return ok;
}

/* More variants than may live at once take their turns in groups, which are drawn anew each round.
 */
bool pl_run_round(pl_turns *t, pl_round round, pl_samples *samples, pl_error *error) {
    size_t count = count_of(t);
    size_t layouts = variant_of(t, 0)->layouts ? PL_LAYOUTS_IN_SET : 1;
    size_t processes = pl_batches_calls(t->m->c) ? count * layouts : 1;
    size_t groups = (processes + PL_MOST_ALIVE - 1) / PL_MOST_ALIVE;
    deal_batches(t, round);
    if (groups > 1) pl_random_shuffle(&t->random, t->order, (uint32_t)count);
    bool ok = true;
    for (size_t i = 0; ok && i < groups; i++) {
        size_t first = count * i / groups;
        ok = run_group(t, round, t->order + first, (uint32_t)(count * (i + 1) / groups - first),
                       samples, error);
    }
    if (!ok) pl_samples_drop(samples, round.number);
    return ok;
}
