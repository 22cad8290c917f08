#include "bench/engines/worker/check.h"

static pl_request whole_pool(const pl_pool *pool, uint32_t action) {
    return (pl_request){action, 0, (uint32_t)pool->items.count, 1};
}

/* A solution that needs this long for a call is asked for nothing larger. */
static const double SLOW_CALL_NS = 0.25e9;

/* Whether the variant skips any of the instances, or from `all` of them, and why. */
static bool find_skip_reason(const pl_instances *in, const pl_variant *variant, bool all,
                             const char **skip_reason, pl_error *error) {
    pl_pool_view view = {0};
    *skip_reason = NULL;
    if (variant->user_solver && variant->user_solver->failure) return true;
    if (variant->user_solver && !pl_pool_map(in->pool.descriptor, &view, error)) return false;
    for (size_t i = 0; i < view.count && (i == 0 || all == (*skip_reason != NULL)); i++)
        *skip_reason = pl_skip_reason(variant->user_solver, pl_pool_instance(&view, i),
                                      in->within_judge_limits);
    pl_pool_unmap(&view);
    return true;
}

static bool start_unless_skipped(pl_process *process, const pl_instances *in,
                                 const pl_variant *variant, pl_limits limits, bool from_all,
                                 pl_error *error) {
    const char *skip_reason;
    *process = (pl_process){0};
    if (!find_skip_reason(in, variant, from_all, &skip_reason, error)) return false;
    if (!skip_reason) return pl_process_start(process, &in->pool, variant, limits, error);
    pl_status_set(&process->status, PL_SKIPPED, PL_NO_INSTANCE, "%s", skip_reason);
    return true;
}

bool pl_start_for_whole_pool(pl_process *process, const pl_instances *in, const pl_variant *variant,
                             pl_limits limits, pl_error *error) {
    return start_unless_skipped(process, in, variant, limits, false, error);
}

static bool check_slice(pl_process *process, pl_request request, pl_reply *total, size_t *right,
                        pl_error *error) {
    pl_reply reply;
    if (!pl_process_ask(process, request, &reply, error)) return false;
    if (process->status.code == PL_OK) *right += request.count;
    if (process->status.code == PL_WRONG) *right += process->status.instance - request.first;
    bool known = total->states != PL_STATES_UNKNOWN && reply.states != PL_STATES_UNKNOWN;
    total->states = known ? total->states + reply.states : PL_STATES_UNKNOWN;
    total->real_ns += reply.real_ns;
    if (reply.held_bytes > total->held_bytes) total->held_bytes = reply.held_bytes;
    if (reply.memory_bytes > total->memory_bytes) total->memory_bytes = reply.memory_bytes;
    return true;
}

/* Behind time, it skips instances evenly, so that it still meets all sizes. */
static bool is_passed_over(const pl_instances *in, const pl_pace *pace, size_t index,
                           double spent_ns) {
    return pace && in->within_judge_limits &&
           ((pace->largest_size && in->pool.items.items[index].size > pace->largest_size) ||
            (in->patience_seconds > 0 && spent_ns / 1e9 > in->patience_seconds *
                                                              (double)(index + 1) /
                                                              (double)in->pool.items.count));
}

static bool check_one(pl_process *process, const pl_instances *in, pl_request request,
                      pl_pace *pace, pl_reply *total, size_t *right, pl_error *error) {
    uint64_t before = total->real_ns;
    if (!check_slice(process, request, total, right, error)) return false;
    if (!pace || !in->within_judge_limits) return true;
    bool forgiven = pace->slow && process->status.code == PL_TIMEOUT;
    uint32_t size = in->pool.items.items[request.first].size;
    if (forgiven) total->real_ns = before + (uint64_t)(1e9 * process->limits.timeout_seconds);
    if ((double)(total->real_ns - before) > SLOW_CALL_NS &&
        (!pace->largest_size || size < pace->largest_size))
        pace->largest_size = size;
    pace->passed_over += forgiven;
    return !forgiven ||
           pl_process_start(process, process->pool,
                            &(pl_variant){process->variant.name, .solver = process->variant.solver,
                                          .user_solver = process->variant.user_solver},
                            process->limits, error);
}

/* A solution is asked one instance at a time, so that its leaks are not added up against it. */
static bool check_pool(pl_process *process, const pl_instances *in, uint32_t action, pl_pace *pace,
                       pl_reply *total, pl_error *error) {
    *total = (pl_reply){0};
    if (process->status.code != PL_OK) return true;
    const pl_user_solver *user_solver = process->variant.user_solver;
    size_t right = 0;
    pl_pool_view view = {0};
    bool ok = user_solver && user_solver->signature
                  ? pl_pool_map(in->pool.descriptor, &view, error)
                  : check_slice(process, whole_pool(&in->pool, action), total, &right, error);
    for (uint32_t i = 0; ok && i < view.count && process->status.code == PL_OK; i++) {
        if (pl_skip_reason(user_solver, pl_pool_instance(&view, i), in->within_judge_limits))
            continue;
        if (is_passed_over(in, pace, i, (double)total->real_ns))
            pace->passed_over++;
        else
            ok = check_one(process, in, (pl_request){action, i, 1, 1}, pace, total, &right, error);
    }
    pl_pool_unmap(&view);
    process->status.right_answers = right;
    return ok;
}

bool pl_check_answers(pl_process *process, const pl_instances *in, uint32_t action, pl_reply *total,
                      pl_error *error) {
    return check_pool(process, in, action, NULL, total, error);
}

bool pl_check_variant(const pl_instances *in, const pl_variant *variant, pl_limits limits,
                      pl_pace *pace, pl_status *status, pl_error *error) {
    pl_process process;
    pl_reply total;
    bool ok = start_unless_skipped(&process, in, variant, limits, true, error) &&
              check_pool(&process, in, PL_ANSWER_POISONED, pace, &total, error);
    pl_process_stop(&process);
    *status = process.status;
    return ok;
}

const char *pl_explain_status(const pl_instances *in, const pl_status *status) {
    if (status->code == PL_OK) return "";
    bool placed = in && status->instance != PL_NO_INSTANCE;
    return pl_join(placed ? pl_instance_place(in, status->instance) : "", ": ", status->cause);
}
