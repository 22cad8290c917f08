#include "bench/engines/worker/reference.h"

#include <stdlib.h>

#include "bench/engines/worker/lesson.h"

typedef enum { ALL_OR_NONE, WHAT_IT_CAN } demand;

static bool ask(pl_pool *pool, const pl_reference *reference, demand wanted, pl_status *status,
                pl_error *error) {
    pl_pool_item *items = pool->items.items;
    size_t count = pool->items.count;
    char **answers = calloc(count, sizeof *answers);
    if (!answers) return pl_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        if (items[i].claim && !pool->workload->trusts_its_reference) answers[i] = pl_not_wanted;

    double seconds = wanted == ALL_OR_NONE ? reference->timeout_seconds : reference->hasty_seconds;
    bool ok;
    for (;;) {
        ok = pl_ask_reference(pool, reference, seconds, answers, status, error);
        if (!ok || status->code == PL_OK || wanted == ALL_OR_NONE) break;
        if (status->instance == PL_NO_INSTANCE || answers[status->instance]) break;
        answers[status->instance] = pl_not_wanted;
    }

    for (size_t i = 0; i < count; i++) {
        if (answers[i] == pl_not_wanted) continue;
        if (ok && status->code == PL_OK) {
            items[i].answer = answers[i];
            items[i].answered_by = reference;
        } else {
            free(answers[i]);
        }
    }
    free(answers);
    return ok;
}

static bool needs_answers(const pl_pool *pool) {
    if (pool->workload->checker.method == PL_CHECK_NONE) return false;
    for (size_t i = 0; i < pool->items.count; i++)
        if (!pool->items.items[i].claim) return true;
    return pool->workload->trusts_its_reference;
}

/* A solution that fails has its own row to say so, and the next takes its place. But instances that
 * suit none of them are a mistake. */
static bool ask_references(pl_instances *in, pl_error *error) {
    const pl_workload *w = in->pool.workload;
    const pl_reference *last = NULL;
    pl_status status = {0};
    bool suits_none = true;
    for (size_t i = 0; i < w->references.count; i++) {
        last = &w->references.items[i];
        if (!ask(&in->pool, last, ALL_OR_NONE, &status, error)) return false;
        if (status.code == PL_OK) return true;
        suits_none &= status.code == PL_ERROR ||
                      (in->origin == PL_FROM_A_SIGNATURE && status.code != PL_WRONG);
    }
    if (!last || (!w->trusts_its_reference && !suits_none)) return true;
    if (!last->user_solver)
        return pl_fail(error, PL_CANNOT_RUN, "no right answers to check against: the reference %s",
                       status.cause);
    return pl_fail_reference(in, last, &status, error);
}

static bool is_a_stubs_answer(const char *answer) {
    static const pl_names stubs = {{"0", "1", "-1", "true", "false", "null", "\"\"", "[]"}, 8};
    return pl_names_have(&stubs, answer);
}

bool pl_answers_tell_nothing(const pl_instances *in) {
    const pl_pool_item *items = in->pool.items.items;
    if (!pl_function_of(in->pool.workload) || !pl_instances_are_drawn(in)) return false;
    for (size_t i = 0; i < in->pool.items.count; i++)
        if (!items[i].answer || strcmp(items[i].answer, items->answer) != 0) return false;
    return is_a_stubs_answer(items->answer);
}

bool pl_prepare_instances(pl_instances *in, pl_error *error) {
    if (in->answered) return true;
    if (!pl_instances_fill(in, error) || !pl_pool_publish(&in->pool, error)) return false;
    if (!pl_learn_answer_form(in->pool.workload, PL_ANSWERS_WILL_BE_CHECKED, error)) return false;
    if (needs_answers(&in->pool) && !ask_references(in, error)) return false;
    in->answered = pl_pool_publish(&in->pool, error);
    return in->answered;
}

bool pl_try_to_answer(pl_pool *pool, const pl_reference *reference, pl_error *error) {
    pl_status status;
    return pl_pool_publish(pool, error) && ask(pool, reference, WHAT_IT_CAN, &status, error) &&
           pl_pool_publish(pool, error);
}

bool pl_is_checked(const pl_instances *in, const pl_variant *variant) {
    const pl_workload *w = in->pool.workload;
    if (w->checker.method == PL_CHECK_BY_COMMAND) return true;
    if (w->checker.method == PL_CHECK_NONE) return false;
    /* A solution that gave the right answers is borne out only by others that agree with it. */
    bool alone = !w->trusts_its_reference && w->references.count < 2;
    for (size_t i = 0; i < in->pool.items.count; i++) {
        const pl_reference *by = in->pool.items.items[i].answered_by;
        bool by_itself = by && by->user_solver == variant->user_solver;
        if (!pl_right_answer(&in->pool, i) || (alone && by_itself)) return false;
    }
    return true;
}
