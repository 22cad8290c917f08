#include "bench/engines/worker/collect.h"

#include "bench/system/machine.h"

char pl_not_wanted[] = "";

bool pl_collect_answers(const pl_pool *pool, const pl_variant *variant, pl_limits limits,
                        char **answers, pl_status *status, pl_error *error) {
    /* A solution is asked one instance at a time, so that its leaks are not added up against it. */
    bool is_solution = variant->user_solver && variant->user_solver->signature;
    uint32_t count = (uint32_t)pool->items.count, step = is_solution ? 1 : count;
    pl_process process;
    pl_reply reply;
    bool ok = pl_process_start(&process, pool, variant, limits, error);
    process.collected = answers;
    for (uint32_t i = 0; ok && i < count && process.status.code == PL_OK; i += step)
        if (!answers[i])
            ok = pl_process_ask(&process, (pl_request){PL_ANSWER_POISONED, i, step, 1}, &reply,
                                error);
    pl_process_stop(&process);
    *status = process.status;
    return ok;
}

bool pl_ask_reference(const pl_pool *pool, const pl_reference *reference, double timeout_seconds,
                      char **answers, pl_status *status, pl_error *error) {
    pl_variant variant = {.solver = reference->solver, .user_solver = reference->user_solver};
    pl_limits limits = {timeout_seconds, .memory_bytes = pl_machine_memory_bytes() /
                                                         (reference->user_solver ? 2 : 1)};
    return pl_collect_answers(pool, &variant, limits, answers, status, error);
}
