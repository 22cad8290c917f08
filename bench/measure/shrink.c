#include "bench/measure/shrink.h"

#include <math.h>

#include "bench/measure/check.h"
#include "bench/system/machine.h"

/* Starting a worker costs far more than a solve, so candidates are tried many to a worker. */
enum { MOST_CANDIDATES = 64, MOST_CANDIDATE_BYTES = 1 << 20 };

static const double PATIENCE_SECONDS = 20;

/* A hang costs its whole limit on every try, so at judge size it gets lower limits and less time.
 */
static const double HASTY_PATIENCE_SECONDS = 1.5, HASTY_TIMEOUT_SECONDS = 0.15;
static const uint64_t HASTY_MEMORY_BYTES = 64 << 20;

typedef struct {
    const pl_case *c;
    const pl_contestant *contestant;
    pl_limits limits;
    pl_error *error;
} trial;

/* In one fresh worker, each after `earlier` if there is one. The verdict counts only the `count`.
 */
static bool try_out(const trial *t, const pl_instance *earlier, const pl_instance *instances,
                    size_t count, pl_verdict *verdict) {
    pl_case own = {.recipe.generator = t->c->recipe.generator};
    size_t stride = earlier->data ? 2 : 1;
    bool ok = true;
    for (; ok && own.count < stride * count; own.count++) {
        const pl_instance *next =
            own.count % stride + 1 < stride ? earlier : &instances[own.count / stride];
        ok = pl_pool_add(
            &own.pool, &(pl_entry){.generator = own.recipe.generator, .instance = *next}, t->error);
    }
    ok = ok && pl_prepare_case(&own, t->error) &&
         pl_check_contestant(&own, t->contestant, t->limits, verdict, t->error);
    if (ok && verdict->instance != PL_NO_INSTANCE) verdict->instance /= stride;
    pl_pool_free(&own.pool);
    return ok;
}

bool pl_replay(const pl_case *c, const pl_contestant *contestant, pl_limits limits,
               const pl_counterexample *found, pl_verdict *verdict, pl_error *error) {
    return try_out(&(trial){c, contestant, limits, error}, &found->earlier, &found->instance, 1,
                   verdict);
}

typedef struct {
    pl_instance instances[MOST_CANDIDATES];
    size_t steps[MOST_CANDIDATES], count;
} candidates;

/* Moves `*step` on; to SIZE_MAX after the last. What the judge could send stays so. */
static bool propose(const trial *t, const pl_instance *from, size_t *step, candidates *made) {
    const pl_judge *judge = t->c->recipe.generator->judge;
    bool within_limits = !judge->beyond_limits(from->data);
    while (*step != SIZE_MAX && made->count < MOST_CANDIDATES &&
           made->count * from->bytes < MOST_CANDIDATE_BYTES) {
        pl_instance *next = &made->instances[made->count];
        if (!pl_instance_allocate(next, from->bytes, t->error)) return false;
        memcpy(next->data, from->data, from->bytes);
        pl_simplification result = judge->simplify(next, *step);
        if (result == PL_SIMPLER && !(within_limits && judge->beyond_limits(next->data)))
            made->steps[made->count++] = *step;
        else
            free(next->data);
        *step = result == PL_NO_MORE_STEPS ? SIZE_MAX : *step + 1;
    }
    return true;
}

/* Takes the first candidate that fails in the same way by itself, and goes on from its step. */
static bool take_first_failing(const trial *t, candidates *made, size_t *step,
                               pl_counterexample *found, bool *taken) {
    pl_verdict verdict = {0};
    if (made->count > 0 && !try_out(t, &found->earlier, made->instances, made->count, &verdict))
        return false;
    if (!pl_counts_against(verdict.status) || verdict.instance == PL_NO_INSTANCE) return true;
    size_t i = verdict.instance;
    if (i > 0 && !try_out(t, &found->earlier, &made->instances[i], 1, &verdict)) return false;
    *step = made->steps[i] + (verdict.status != found->verdict.status);
    if (verdict.status != found->verdict.status) return true;
    pl_instance replaced = found->instance;
    found->instance = made->instances[i];
    made->instances[i] = replaced;
    found->verdict = verdict;
    *taken = true;
    return true;
}

static bool simplify(const trial *t, double patience_seconds, pl_counterexample *found) {
    double deadline = pl_now_seconds() + patience_seconds;
    bool ok = true;
    found->outcome = PL_CUT_SHORT;
    for (bool taken = true; ok && taken;) {
        taken = false;
        for (size_t step = 0; ok && step != SIZE_MAX;) {
            if (pl_now_seconds() > deadline) return true;
            candidates made = {.count = 0};
            ok = propose(t, &found->instance, &step, &made) &&
                 take_first_failing(t, &made, &step, found, &taken);
            while (made.count > 0) free(made.instances[--made.count].data);
        }
    }
    found->outcome = PL_MINIMAL;
    return ok;
}

static bool fails_again(const trial *t, pl_counterexample *found, bool *again) {
    pl_verdict verdict;
    if (!try_out(t, &found->earlier, &found->instance, 1, &verdict)) return false;
    *again = verdict.status == found->verdict.status;
    if (*again) found->verdict = verdict;
    return true;
}

/* A solver that keeps something in a global fails only after another call, so the same instance and
 * then those before it are tried in front. */
static bool reproduce(const trial *t, size_t failed, pl_counterexample *found, bool *again) {
    bool ok = fails_again(t, found, again);
    for (size_t back = 0; ok && !*again && back <= failed && back < MOST_CANDIDATES; back++) {
        ok = pl_pool_fetch(&t->c->pool, failed - back, &found->earlier, t->error) &&
             (pl_guest_excuse(t->contestant->guest, found->earlier.data,
                              t->c->within_judge_limits) ||
              fails_again(t, found, again));
        if (*again) break;
        free(found->earlier.data);
        found->earlier = (pl_instance){0};
    }
    return ok;
}

bool pl_shrink(const pl_case *c, const pl_contestant *contestant, pl_limits limits,
               const pl_verdict *verdict, pl_counterexample *found, pl_error *error) {
    const pl_judge *judge = c->recipe.generator->judge;
    *found = (pl_counterexample){.verdict = *verdict, .outcome = PL_UNREPEATABLE};
    if (!pl_pool_fetch(&c->pool, verdict->instance, &found->instance, error)) return false;
    bool over_limit = verdict->status == PL_TIMEOUT || verdict->status == PL_MEMORY, again = false;
    if (!judge || (over_limit && judge->beyond_limits(found->instance.data))) {
        found->outcome = PL_CUT_SHORT;
        return true;
    }
    if (verdict->status == PL_TIMEOUT)
        limits.timeout_seconds = fmin(limits.timeout_seconds, HASTY_TIMEOUT_SECONDS);
    if (verdict->status == PL_MEMORY && limits.memory_bytes > HASTY_MEMORY_BYTES)
        limits.memory_bytes = HASTY_MEMORY_BYTES;
    trial t = {c, contestant, limits, error};
    return reproduce(&t, verdict->instance, found, &again) &&
           (!again || simplify(&t, over_limit ? HASTY_PATIENCE_SECONDS : PATIENCE_SECONDS, found));
}
