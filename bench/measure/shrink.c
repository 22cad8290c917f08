#include "bench/measure/shrink.h"

#include <math.h>

#include "bench/engines/worker/check.h"
#include "bench/engines/worker/reference.h"
#include "bench/system/machine.h"

/* Starting a worker costs far more than a solve, so candidates are tried many to a worker. */
enum { MOST_CANDIDATES = 64, MOST_CANDIDATE_BYTES = 1 << 20 };

static const double PATIENCE_SECONDS = 20;

/* A hang costs its whole limit on every try, so at judge size it gets lower limits and less time.
 */
static const double HASTY_PATIENCE_SECONDS = 1.5, HASTY_TIMEOUT_SECONDS = 0.15;
static const uint64_t HASTY_MEMORY_BYTES = 64 << 20;

typedef struct {
    const pl_instances *in;
    const pl_variant *variant;
    pl_limits limits;
    pl_error *error;
} trial;

/* A problem often promises that there is an answer, so one that turns into none marks an instance
 * that breaks its rules. */
static bool is_no_answer(const char *answer) {
    return *answer == '-' || strcmp(answer, "[]") == 0 || strcmp(answer, "null") == 0 ||
           strcmp(answer, "\"\"") == 0;
}

/* Where the workload does not know its rules, only the answer can show that they were broken. */
static bool seems_legal(const pl_workload *w, const char *original, const char *answer) {
    if (!original) return true;
    if (!answer) return false;
    return w->methods->knows_its_rules || is_no_answer(original) || !is_no_answer(answer);
}

/* In one fresh worker, each after `found`'s earlier instance if it has one. The status counts only
 * the `count`. `right` may be NULL, or gets the answer where it failed. */
static bool try_out(const trial *t, const pl_counterexample *found, const pl_instance *instances,
                    size_t count, pl_status *status, char **right) {
    const pl_workload *w = t->in->pool.workload;
    const pl_pool_item *original = &t->in->pool.items.items[found->index];
    pl_instances own = {.pool.workload = w};
    size_t stride = found->earlier.data ? 2 : 1;
    bool ok = true;
    for (; ok && own.count < stride * count; own.count++) {
        bool is_earlier = own.count % stride + 1 < stride;
        pl_given next = {.instance = is_earlier ? found->earlier : instances[own.count / stride]};
        ok = pl_pool_add(&own.pool, &next, t->error);
    }
    if (ok)
        ok = original->answer ? pl_try_to_answer(&own.pool, original->answered_by, t->error)
                              : pl_pool_publish(&own.pool, t->error);
    ok = ok && pl_check_variant(&own, t->variant, t->limits, NULL, status, t->error);
    if (ok && status->code != PL_OK && status->instance != PL_NO_INSTANCE) {
        char **answer = &own.pool.items.items[status->instance].answer;
        if (!seems_legal(w, original->answer, *answer))
            pl_status_set(status, PL_ERROR, status->instance, "it has no right answer");
        if (right && *answer && status->code == found->status.code) {
            free(*right);
            *right = *answer;
            *answer = NULL;
        }
        status->instance /= stride;
    }
    pl_pool_free(&own.pool);
    return ok;
}

bool pl_replay(const pl_instances *in, const pl_variant *variant, pl_limits limits,
               const pl_counterexample *found, pl_status *status, pl_error *error) {
    return try_out(&(trial){in, variant, limits, error}, found, &found->instance, 1, status, NULL);
}

typedef struct {
    pl_instance instances[MOST_CANDIDATES];
    size_t steps[MOST_CANDIDATES], count;
} candidates;

/* Moves `*step` on; to SIZE_MAX after the last. What the judge could send stays so. */
static bool propose(const trial *t, const pl_instance *from, size_t *step, candidates *made) {
    const pl_workload *w = t->in->pool.workload;
    bool within_limits = !w->methods->beyond_limits(w, from->data);
    while (*step != SIZE_MAX && made->count < MOST_CANDIDATES &&
           made->count * from->bytes < MOST_CANDIDATE_BYTES) {
        pl_instance *next = &made->instances[made->count];
        if (!pl_instance_allocate(next, from->bytes, t->error)) return false;
        memcpy(next->data, from->data, from->bytes);
        pl_simplification result = w->methods->simplify(w, next, *step);
        if (result == PL_SIMPLER && !(within_limits && w->methods->beyond_limits(w, next->data)))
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
    pl_status status = {0};
    if (made->count > 0 && !try_out(t, found, made->instances, made->count, &status, NULL))
        return false;
    if (!pl_counts_against(status.code) || status.instance == PL_NO_INSTANCE) return true;
    size_t i = status.instance;
    if (!try_out(t, found, &made->instances[i], 1, &status, &found->right)) return false;
    *step = made->steps[i] + (status.code != found->status.code);
    if (status.code != found->status.code) return true;
    pl_instance replaced = found->instance;
    found->instance = made->instances[i];
    made->instances[i] = replaced;
    found->status = status;
    found->was_shrunk = *taken = true;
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
    pl_status status;
    if (!try_out(t, found, &found->instance, 1, &status, NULL)) return false;
    *again = status.code == found->status.code;
    if (*again) found->status = status;
    return true;
}

/* A solver that keeps something in a global fails only after another call, so the same instance and
 * then those before it are tried in front. */
static bool reproduce(const trial *t, size_t failed, pl_counterexample *found, bool *again) {
    bool ok = fails_again(t, found, again);
    for (size_t back = 0; ok && !*again && back <= failed && back < MOST_CANDIDATES; back++) {
        found->earlier_index = failed - back;
        ok = pl_pool_fetch(&t->in->pool, found->earlier_index, &found->earlier, t->error) &&
             (pl_skip_reason(t->variant->user_solver, found->earlier.data,
                             t->in->within_judge_limits) ||
              fails_again(t, found, again));
        if (*again) break;
        free(found->earlier.data);
        found->earlier = (pl_instance){0};
    }
    return ok;
}

bool pl_shrink(const pl_instances *in, const pl_variant *variant, pl_limits limits,
               const pl_status *status, pl_counterexample *found, pl_error *error) {
    const pl_workload *w = in->pool.workload;
    const pl_pool_item *item = &in->pool.items.items[status->instance];
    const char *right = pl_best_answer(item);
    *found = (pl_counterexample){.index = status->instance,
                                 .status = *status,
                                 .right = right ? strdup(right) : NULL,
                                 .outcome = PL_UNREPEATABLE};
    if (!pl_pool_fetch(&in->pool, status->instance, &found->instance, error)) return false;
    bool over_limit = status->code == PL_TIMEOUT || status->code == PL_MEMORY, again = false;
    /* Without a solution to ask, nothing tells a smaller instance's answer, or that it has one. */
    bool was_refused = status->code == PL_ERROR && !w->methods->knows_its_rules;
    if (!w->can_shrink || !item->answer || was_refused ||
        (over_limit && w->methods->beyond_limits(w, found->instance.data))) {
        found->outcome = PL_CUT_SHORT;
        return true;
    }
    if (status->code == PL_TIMEOUT)
        limits.timeout_seconds = fmin(limits.timeout_seconds, HASTY_TIMEOUT_SECONDS);
    if (status->code == PL_MEMORY && limits.memory_bytes > HASTY_MEMORY_BYTES)
        limits.memory_bytes = HASTY_MEMORY_BYTES;
    trial t = {in, variant, limits, error};
    return reproduce(&t, status->instance, found, &again) &&
           (!again || simplify(&t, over_limit ? HASTY_PATIENCE_SECONDS : PATIENCE_SECONDS, found));
}

void pl_counterexample_free(pl_counterexample *found) {
    free(found->instance.data);
    free(found->earlier.data);
    free(found->right);
}
