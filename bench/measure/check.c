#include "bench/measure/check.h"

#include <math.h>

#include "bench/system/machine.h"

static pl_request whole_pool(const pl_pool *pool, uint32_t action) {
    return (pl_request){action, 0, (uint32_t)pool->items.count, 1};
}

bool pl_prepare_case(pl_case *c, pl_error *error) {
    pl_contestant reference = {.solver =
                                   pl_solver_in_role(c->recipe.generator->puzzle, PL_REFERENCE)};
    pl_limits generous = {INFINITY, pl_machine_memory_bytes(), NULL};
    pl_process process = {0};
    pl_reply reply;
    bool ok = pl_case_fill(c, error) && pl_pool_publish(&c->pool, error) &&
              pl_process_start(&process, &c->pool, &reference, generous, error) &&
              pl_process_ask(&process, whole_pool(&c->pool, PL_ANSWER), &reply, error);
    if (ok && process.verdict.status != PL_OK)
        ok = pl_fail(error, PL_CANNOT_RUN, "no right answers to check against: the reference %s",
                     process.verdict.cause);
    for (size_t i = 0; ok && i < c->pool.items.count; i++)
        c->pool.items.items[i].reference = process.scoreboard->answers[i];
    pl_process_stop(&process);
    return ok && pl_pool_publish(&c->pool, error);
}

bool pl_check_answers(pl_process *process, uint32_t action, pl_reply *reply, pl_error *error) {
    const pl_pool *pool = process->pool;
    if (!pl_process_ask(process, whole_pool(pool, action), reply, error)) return false;
    for (size_t i = 0; i < pool->items.count && process->verdict.status == PL_OK; i++) {
        int32_t answer = process->scoreboard->answers[i];
        if (answer != pl_right_answer(&pool->items.items[i]))
            pl_verdict_wrong(&process->verdict, pool, i, answer);
    }
    return true;
}

bool pl_check_contestant(const pl_case *c, const pl_contestant *contestant, pl_limits limits,
                         pl_verdict *verdict, pl_error *error) {
    pl_process process;
    pl_reply reply;
    bool ok = pl_process_start(&process, &c->pool, contestant, limits, error) &&
              pl_check_answers(&process, PL_ANSWER_SOILED, &reply, error);
    pl_process_stop(&process);
    *verdict = process.verdict;
    return ok;
}

void pl_explain_verdict(const pl_case *c, const pl_verdict *verdict,
                        char text[PL_CASE_TEXT_BYTES]) {
    *text = '\0';
    if (verdict->status == PL_OK) return;
    if (verdict->instance != PL_NO_INSTANCE) pl_case_place(c, verdict->instance, text);
    size_t used = strlen(text);
    snprintf(text + used, PL_CASE_TEXT_BYTES - used, "%s%s", used ? ": " : "", verdict->cause);
}
