#include "bench/measure/round.h"

#include <math.h>

#include "bench/measure/first_calls.h"
#include "bench/system/machine.h"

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

/* A launch lives about this many times as long as it is asked to, since it first has to find its
 * number of calls. */
static const double LIFE_OF_A_LAUNCH = 2;

/* Sides that are further apart gain nothing from sharing a core, as the slower one ends alone. */
static const double MOST_BETWEEN_SHARERS = 2;

/* Of a round. Each may leak what the code sets up, so their number is limited too. */
static const double SHARE_OF_FIRST_CALLS = 0.25;
enum { MOST_FIRST_CALLS = 64 };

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
        part->batch_seconds = pass_seconds * part->plan.passes / part->plan.slices;
    }
}

/* A disturbance only ever adds time, and a batch of calls that is too short reads too slow. So the
 * least counts. A program's size decides only how many runs fill a round. */
static void learn_sizes(pl_turns *t) {
    for (size_t i = 0; i < count_of(t); i++) {
        const pl_part *part = &t->parts[i];
        if (!(part->taken_seconds > 0)) continue;
        double *known = &t->m->results[i].pass_seconds;
        double seen = part->taken_seconds / part->taken_calls * part->plan.instances;
        *known = pl_batches_calls(t->m->c) ? fmin(*known, seen) : seen;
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

static pl_batch_plan plan_in(const pl_turns *t, pl_round round, size_t i) {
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

static void deal_batches(pl_turns *t, pl_round round) {
    for (size_t i = 0; i < count_of(t); i++) {
        pl_part *part = &t->parts[i];
        part->batches = part->taken = 0;
        part->taken_seconds = part->taken_calls = 0;
        if (!pl_is_running(t->m, i)) continue;
        pl_batch_plan plan = plan_in(t, round, i);
        double wanted = is_one_launch(t, round) ? 1 : share_of(t, round, i) / part->batch_seconds;
        part->batches = pl_batches_near(&plan, wanted);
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

static bool call_engine(pl_turns *t, pl_round round, pl_sample *batch, pl_error *error) {
    const pl_engine *engine = t->m->c->engine;
    if (pl_is_guarded(round.way)) return engine->run_guarded(t->m, batch, 1, error);
    double asked = is_one_launch(t, round) ? share_of(t, round, batch->variant) / LIFE_OF_A_LAUNCH
                                           : fmin(LAUNCH_SECONDS, round.seconds);
    return engine->run(t->m, batch, asked, error);
}

/* `is_timed` is false for a batch that only warms up. */
static bool run_batch(pl_turns *t, pl_round round, pl_sample *batch, bool is_timed,
                      pl_error *error) {
    const pl_clock *clock = t->m->c->engine->clock;
    pl_part *part = &t->parts[batch->variant];
    if (!pl_is_running(t->m, batch->variant)) return true;
    t->running_now = batch->variant;
    double calls = (double)batch->count * batch->passes;

    double began = clock->now();
    pl_scope scope = pl_open_scope();
    bool ok = pl_end_batch(scope, t->m, batch->variant, call_engine(t, round, batch, error), error);
    double took = clock->now() - began;

    part->seconds += took;
    part->calls += calls;
    if (is_timed) {
        part->taken_seconds += took;
        part->taken_calls += calls;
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
    bool warm = part->batch_seconds < LONG_BATCH_SECONDS || t->m->results[i].may_age;
    t->running_now = SIZE_MAX;
    pl_scope scope = pl_open_scope();
    bool started = t->m->c->engine->start(t->m, i, batch.layout, error);
    if (!pl_end_batch(scope, t->m, i, started, error)) return false;
    return !warm || run_batch(t, round, &batch, false, error);
}

static bool take_turn(pl_turns *t, pl_round round, uint32_t i, pl_samples *samples,
                      pl_error *error) {
    if (!pl_is_running(t->m, i)) return true;
    pl_sample batch = batch_in(t, round, i, t->parts[i].taken++);
    return run_batch(t, round, &batch, true, error) &&
           (!pl_is_running(t->m, i) || pl_samples_add(samples, &batch, error));
}

static bool take_turns(pl_turns *t, pl_round round, uint32_t *group, uint32_t count,
                       pl_samples *samples, pl_error *error) {
    uint32_t turns = 0;
    for (size_t place = 0; place < count; place++)
        if (t->parts[group[place]].batches > turns) turns = t->parts[group[place]].batches;
    for (uint32_t turn = 0; turn < turns; turn++) {
        reorder(t, group, count, turn);
        for (size_t place = 0; place < count; place++) {
            if (pl_is_guarded(round.way) && !pl_only_computes(t->m)) return true;
            bool is_its_turn = pl_takes_turn(t->parts[group[place]].batches, turns, turn);
            if (is_its_turn && !take_turn(t, round, group[place], samples, error)) return false;
        }
    }
    return true;
}

static bool time_first_call(pl_turns *t, const pl_sample *place, pl_samples *samples,
                            pl_error *error) {
    uint32_t i = place->variant;
    double excess_ns = 0;
    pl_scope scope = pl_open_scope();
    bool ok = t->m->c->engine->time_first_call(t->m, place, &excess_ns, error);
    return pl_end_batch(scope, t->m, i, ok, error) &&
           pl_samples_add_first_call(samples, place, excess_ns, error);
}

/* In each turn, those that write lasting state all get one instance, which is drawn at random. */
static bool take_first_calls(pl_turns *t, pl_round round, const uint32_t *group, uint32_t count,
                             pl_samples *samples, pl_error *error) {
    bool any = false;
    for (size_t place = 0; place < count; place++) any |= pl_times_first_calls(t->m, group[place]);
    if (!any) return true;
    const pl_clock *clock = t->m->c->engine->clock;
    double ends = clock->now() + SHARE_OF_FIRST_CALLS * round.seconds * count / (double)count_of(t);
    t->running_now = SIZE_MAX;
    for (uint32_t turn = 0; turn < MOST_FIRST_CALLS && (turn == 0 || clock->now() < ends); turn++) {
        uint32_t instance = pl_random_below(&t->random, pl_pass_length(t->m->c));
        for (size_t place = 0; place < count; place++) {
            if (!pl_times_first_calls(t->m, group[place])) continue;
            pl_sample own = batch_in(t, round, group[place], turn);
            own.first = instance;
            if (!time_first_call(t, &own, samples, error)) return false;
        }
    }
    return true;
}

static bool run_group(pl_turns *t, pl_round round, uint32_t *group, uint32_t count,
                      pl_samples *samples, pl_error *error) {
    if (!pl_batches_calls(t->m->c)) return take_turns(t, round, group, count, samples, error);
    bool ok = true;
    for (uint32_t layout = 0; layout < PL_LAYOUTS_IN_SET; layout++) {
        reorder(t, group, count, layout);
        for (size_t place = 0; ok && place < count; place++)
            ok = start_and_warm(t, round, group[place], layout, error);
    }
    ok = ok && take_turns(t, round, group, count, samples, error) &&
         take_first_calls(t, round, group, count, samples, error);
    for (size_t place = 0; place < count; place++) t->m->c->engine->stop(t->m, group[place]);
    return ok;
}

/* More variants than may live at once take their turns in groups, which are drawn anew each round.
 */
static bool run_groups(pl_turns *t, pl_round round, pl_samples *samples, pl_error *error) {
    size_t count = count_of(t);
    size_t layouts = variant_of(t, 0)->layouts ? PL_LAYOUTS_IN_SET : 1;
    size_t processes = pl_batches_calls(t->m->c) ? count * layouts : 1;
    size_t groups = (processes + PL_MOST_ALIVE - 1) / PL_MOST_ALIVE;
    if (groups > 1) pl_random_shuffle(&t->random, t->order, (uint32_t)count);
    for (size_t i = 0; i < groups; i++) {
        size_t first = count * i / groups, end = count * (i + 1) / groups;
        if (!run_group(t, round, t->order + first, (uint32_t)(end - first), samples, error))
            return false;
    }
    return true;
}

static bool share_a_core(pl_turns *t, pl_round round, pl_samples *samples, pl_error *error) {
    pl_measurement *m = t->m;
    t->running_now = SIZE_MAX;
    for (uint32_t turn = 0; turn < t->parts[PL_BASE].batches; turn++) {
        reorder(t, t->order, PL_SIDES, turn);
        pl_sample batches[PL_SIDES];
        for (size_t place = 0; place < PL_SIDES; place++)
            batches[place] = batch_in(t, round, t->order[place], turn);
        pl_scope scope = pl_open_scope();
        bool ok = m->c->engine->run_guarded(m, batches, PL_SIDES, error);
        /* What a failure says must last. */
        if (!ok || !pl_is_live_pair(m)) return ok;
        pl_close_scope(scope, NULL);
        if (!pl_only_computes(m)) break;
        for (size_t place = 0; place < PL_SIDES; place++)
            if (!pl_samples_add(samples, &batches[place], error)) return false;
    }
    return true;
}

bool pl_run_round(pl_turns *t, pl_round round, pl_samples *samples, pl_error *error) {
    size_batches(t);
    deal_batches(t, round);
    bool ok = round.way == PL_SHARING_A_CORE ? share_a_core(t, round, samples, error)
                                             : run_groups(t, round, samples, error);
    if (!ok) {
        pl_samples_drop(samples, round.number);
        return false;
    }
    samples->rounds++;
    if (round.way == PL_IN_TURNS) learn_sizes(t);
    return true;
}
