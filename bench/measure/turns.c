#include "bench/measure/turns.h"

#include <math.h>

#include "bench/system/machine.h"

/* Beside a slow variant, a fast one still gets this share of its time, at little cost. The floor is
 * steady and quick, and needs only part of a variant's. */
static const double SHARE_OF_SLOWEST = 0.05, SHARE_OF_FLOOR = 0.25;

/* Two versions of one code lose as much to each switch, so their batches can be shorter, and lie
 * closer in time. */
static const double SHARE_IN_A_PAIR = 0.25;

/* Where a process lives for one batch: long beside its start. */
static const double LAUNCH_SECONDS = 5e-3;

/* A launch lives about this many times as long as it is asked to, since it first has to find its
 * number of calls. */
static const double LIFE_OF_A_LAUNCH = 2;

/* Variants that differ by less get the same batches, so that nothing but chance parts equal ones.
 */
static const double MOST_BETWEEN_TWINS = 1.5;

/* Sides that are further apart gain nothing from sharing a core, as the slower one ends alone. */
static const double MOST_BETWEEN_SHARERS = 2;

static size_t count_of(const pl_turns *t) {
    return t->m->c->variants.count;
}

static const pl_variant *variant_of(const pl_turns *t, size_t i) {
    return &t->m->c->variants.items[i];
}

void pl_begin_turns(pl_turns *t) {
    t->parts = pl_keep_zeros(count_of(t), sizeof *t->parts);
    t->order = pl_keep_zeros(count_of(t), sizeof *t->order);
    for (uint32_t i = 0; i < count_of(t); i++) t->order[i] = i;
}

bool pl_only_computes(const pl_measurement *m) {
    return pl_is_live_pair(m) && m->results[PL_BASE].only_computes &&
           m->results[PL_NEW].only_computes;
}

static bool are_within(double factor, const pl_result *a, const pl_result *b) {
    return fabs(log(a->pass_seconds / b->pass_seconds)) < log(factor);
}

bool pl_may_share_a_core(const pl_measurement *m) {
    if (m->metric != PL_TIME_METRIC || !pl_only_computes(m)) return false;
    const pl_result *base = &m->results[PL_BASE], *new = &m->results[PL_NEW];
    bool both_fit = base->memory_bytes + new->memory_bytes < (double)pl_machine_memory_bytes() / 2;
    return both_fit && are_within(MOST_BETWEEN_SHARERS, base, new);
}

/* The first variant of about its speed, whose batches it copies. */
static size_t twin_of(const pl_turns *t, size_t i) {
    const pl_result *results = t->m->results;
    for (size_t other = 0; other < i && !variant_of(t, i)->floor; other++)
        if (pl_is_running(t->m, other) && t->parts[other].twin == other &&
            are_within(MOST_BETWEEN_TWINS, &results[other], &results[i]))
            return other;
    return i;
}

/* Anew for each round, so that no size rests on one measurement. */
static void size_batches(pl_turns *t) {
    const pl_measurement *m = t->m;
    double batch_seconds =
        m->c->engine->batch_seconds * (m->c->lineup == PL_PAIR ? SHARE_IN_A_PAIR : 1);
    for (uint32_t i = 0; i < count_of(t); i++) {
        pl_part *part = &t->parts[i];
        if (!pl_is_running(m, i)) continue;
        part->twin = twin_of(t, i);
        double pass_seconds = m->results[part->twin].pass_seconds;
        double passes = pl_batches_calls(m->c) ? batch_seconds / pass_seconds : 1;
        part->plan = pl_plan_batches(pl_pass_length(m->c), passes,
                                     variant_of(t, i)->layouts ? PL_LAYOUTS_IN_SET : 1);
        double lately = fmax(pass_seconds, t->parts[part->twin].last_pass_seconds);
        part->batch_seconds = lately * part->plan.passes / part->plan.slices;
    }
}

/* A disturbance only ever adds time, and a batch of calls that is too short reads too slow. So the
 * least time sets the size of a batch, and the last one how many batches fill a round. */
void pl_learn_sizes(pl_turns *t) {
    for (size_t i = 0; i < count_of(t); i++) {
        pl_part *part = &t->parts[i];
        if (!(part->taken_seconds > 0)) continue;
        part->last_pass_seconds = part->taken_seconds / part->taken_calls * part->plan.instances;
        double *least = &t->m->results[i].pass_seconds;
        *least = fmin(*least, part->last_pass_seconds);
    }
}

static bool is_long(const pl_turns *t, pl_round round, size_t i) {
    return round.way == PL_LONG_LIVES && t->m->results[i].may_age;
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

pl_batch_plan pl_plan_in(const pl_turns *t, pl_round round, size_t i) {
    pl_batch_plan plan = t->parts[i].plan;
    if (round.way == PL_LONG_LIVES) {
        plan.layouts = 1;
        plan.fewest_batches = plan.slices;
    }
    return plan;
}

/* Whether each variant takes the round in a single launch. */
static bool is_one_launch(const pl_turns *t, pl_round round) {
    return round.way == PL_LONG_LIVES && t->m->c->engine->batch == PL_BATCH_OF_ANY_LENGTH;
}

void pl_deal_batches(pl_turns *t, pl_round round) {
    size_batches(t);
    for (size_t i = 0; i < count_of(t); i++) {
        pl_part *part = &t->parts[i];
        part->batches = part->taken = 0;
        part->taken_seconds = part->taken_calls = 0;
        if (!pl_is_running(t->m, i)) continue;
        pl_batch_plan plan = pl_plan_in(t, round, i);
        double wanted = is_one_launch(t, round) ? 1 : share_of(t, round, i) / part->batch_seconds;
        part->batches = pl_batches_near(&plan, wanted);
    }
}

/* Odd and even rounds have their own sets of layouts, and a long round one layout of its set. */
pl_sample pl_batch_in(const pl_turns *t, pl_round round, uint32_t i, uint32_t index) {
    pl_batch_plan plan = pl_plan_in(t, round, i);
    pl_sample batch = pl_batch_at(&plan, index, round.number / 2);
    if (variant_of(t, i)->layouts)
        batch.layout = round.number % 2 * PL_LAYOUTS_IN_SET +
                       (plan.layouts > 1 ? batch.layout : round.number / 2 % PL_LAYOUTS_IN_SET);
    batch.variant = i;
    batch.round = round.number;
    return batch;
}

double pl_launch_seconds(const pl_turns *t, pl_round round, size_t variant) {
    if (is_one_launch(t, round)) return share_of(t, round, variant) / LIFE_OF_A_LAUNCH;
    return fmin(LAUNCH_SECONDS, round.seconds);
}
