#include "bench/engines/worker/check.h"

#include <math.h>

#include "bench/system/machine.h"
#include "bench/system/remark.h"

static pl_request whole_pool(const pl_pool *pool, uint32_t action) {
    return (pl_request){action, 0, (uint32_t)pool->items.count, 1};
}

bool pl_prepare_instances(pl_instances *in, pl_error *error) {
    if (in->answered) return true;
    pl_variant reference = {.solver =
                                pl_solver_in_role(in->recipe.generator->puzzle, PL_REFERENCE)};
    pl_limits generous = {.timeout_seconds = INFINITY, .memory_bytes = pl_machine_memory_bytes()};
    pl_process process = {0};
    pl_reply reply;
    bool ok = pl_instances_fill(in, error) && pl_pool_publish(&in->pool, error) &&
              pl_process_start(&process, &in->pool, &reference, generous, error) &&
              pl_process_ask(&process, whole_pool(&in->pool, PL_ANSWER), &reply, error);
    if (ok && process.status.code != PL_OK)
        ok = pl_fail(error, PL_CANNOT_RUN, "no right answers to check against: the reference %s",
                     process.status.cause);
    for (size_t i = 0; ok && i < in->pool.items.count; i++)
        in->pool.items.items[i].reference = process.scoreboard->answers[i];
    pl_process_stop(&process);
    return in->answered = ok && pl_pool_publish(&in->pool, error);
}

/* A slow solution is not kept on the awkward instances for longer, once it has answered this many.
 */
static const double PATIENCE_NS = 15e9;
enum { FEWEST_AWKWARD = 2000 };

/* Whether the variant skips any of the instances, or from `all` of them, and why. */
static bool find_skip_reason(const pl_instances *in, const pl_variant *variant, bool all,
                             const char **skip_reason, pl_error *error) {
    pl_pool_view view = {0};
    *skip_reason = NULL;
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
    for (size_t i = request.first;
         i < request.first + request.count && process->status.code == PL_OK; i++) {
        int32_t answer = process->scoreboard->answers[i];
        if (answer != pl_right_answer(&process->pool->items.items[i]))
            pl_status_wrong(&process->status, process->pool, i, answer);
        else
            ++*right;
    }
    bool known = total->states != PL_STATES_UNKNOWN && reply.states != PL_STATES_UNKNOWN;
    total->states = known ? total->states + reply.states : PL_STATES_UNKNOWN;
    total->real_ns += reply.real_ns;
    if (reply.memory_bytes > total->memory_bytes) total->memory_bytes = reply.memory_bytes;
    return true;
}

/* A solution is asked one instance at a time, so that its leaks are not added up against it. */
bool pl_check_answers(pl_process *process, const pl_instances *in, uint32_t action, pl_reply *total,
                      pl_error *error) {
    *total = (pl_reply){0};
    if (process->status.code != PL_OK) return true;
    const pl_user_solver *user_solver = process->variant.user_solver;
    size_t right = 0;
    pl_pool_view view = {0};
    bool ok = user_solver && user_solver->signature
                  ? pl_pool_map(in->pool.descriptor, &view, error)
                  : check_slice(process, whole_pool(&in->pool, action), total, &right, error);
    for (uint32_t i = 0; ok && i < view.count && process->status.code == PL_OK; i++) {
        if (in->origin && strcmp(in->origin, PL_AWKWARD) == 0 && right >= FEWEST_AWKWARD &&
            (double)total->real_ns > PATIENCE_NS) {
            pl_remark(
                "puzzlelab: note: %s is slow, so it met only the first %u of %zu awkward instances",
                process->variant.name, i, view.count);
            break;
        }
        if (!pl_skip_reason(user_solver, pl_pool_instance(&view, i), in->within_judge_limits))
            ok = check_slice(process, (pl_request){action, i, 1, 1}, total, &right, error);
    }
    pl_pool_unmap(&view);
    process->status.right_answers = right;
    return ok;
}

bool pl_check_variant(const pl_instances *in, const pl_variant *variant, pl_limits limits,
                      pl_status *status, pl_error *error) {
    pl_process process;
    pl_reply total;
    bool ok = start_unless_skipped(&process, in, variant, limits, true, error) &&
              pl_check_answers(&process, in, PL_ANSWER_POISONED, &total, error);
    pl_process_stop(&process);
    *status = process.status;
    return ok;
}

void pl_explain_status(const pl_instances *in, const pl_status *status,
                       char text[PL_CASE_TEXT_BYTES]) {
    *text = '\0';
    if (status->code == PL_OK) return;
    if (in && status->instance != PL_NO_INSTANCE) pl_instance_place(in, status->instance, text);
    size_t used = strlen(text);
    snprintf(text + used, PL_CASE_TEXT_BYTES - used, "%s%s", used ? ": " : "", status->cause);
}
