/* Gets the right answers to a pool. */
#include <math.h>

#include "bench/engines/worker/check.h"
#include "bench/system/machine.h"

/* A reference is often slow on purpose. */
static const double LENIENCE = 10;

bool pl_collect_answers(const pl_pool *pool, const pl_user_solver *solution, pl_limits limits,
                        char **answers, pl_status *status, pl_error *error) {
    pl_process process;
    pl_reply reply;
    bool ok = pl_process_start(&process, pool,
                               &(pl_variant){.solver = &solution->solver, .user_solver = solution},
                               limits, error);
    process.collected = answers;
    for (uint32_t i = 0; ok && i < pool->items.count && process.status.code == PL_OK; i++)
        ok = answers[i] ||
             pl_process_ask(&process, (pl_request){PL_ANSWER_POISONED, i, 1, 1}, &reply, error);
    pl_process_stop(&process);
    *status = process.status;
    return ok;
}

static char NOT_WANTED[] = "";

/* Its answers stand only if it gave all of them, unless `lenient`. */
static bool ask(pl_instances *in, const pl_user_solver *solution, bool lenient, pl_status *status,
                pl_error *error) {
    const pl_user_problem *problem = pl_problem_of(in->recipe.generator);
    pl_pool_item *items = in->pool.items.items;
    size_t count = in->pool.items.count;
    char **answers = calloc(count, sizeof *answers);
    if (!answers) return pl_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        if (items[i].claim && !problem->reference) answers[i] = NOT_WANTED;
    pl_limits limits = {.timeout_seconds = lenient ? fmin(1, problem->timeout_seconds)
                                                   : problem->timeout_seconds *
                                                         (problem->reference ? LENIENCE : 1),
                        .memory_bytes = pl_machine_memory_bytes() / 2};
    bool ok;
    while ((ok = pl_collect_answers(&in->pool, solution, limits, answers, status, error)) &&
           lenient && status->code != PL_OK && status->instance != PL_NO_INSTANCE &&
           !answers[status->instance])
        answers[status->instance] = NOT_WANTED;
    for (size_t i = 0; i < count; i++) {
        if (answers[i] == NOT_WANTED) continue;
        if (ok && status->code == PL_OK)
            items[i].answer = answers[i], items[i].answered_by = solution->name;
        else
            free(answers[i]);
    }
    free(answers);
    return ok;
}

/* A first source that fails has its own row to say so, and the next takes its place. */
static bool answer_problem(pl_instances *in, pl_error *error) {
    const pl_user_problem *problem = pl_problem_of(in->recipe.generator);
    bool wanted = problem->reference;
    for (size_t i = 0; i < in->pool.items.count; i++) wanted |= !in->pool.items.items[i].claim;
    if (!pl_pool_publish(&in->pool, error)) return false;
    pl_status status = {0};
    size_t unsuited = 0, asked = 0;
    const pl_user_solver *first = problem->reference ? problem->reference : problem->solvers->items,
                         *end = first + (problem->reference ? 1 : problem->solvers->count),
                         *last = first;
    for (const pl_user_solver *solution = first;
         wanted && strcmp(problem->check, "none") != 0 && solution < end; solution++) {
        if (solution->generator != in->recipe.generator || solution->failure) continue;
        if (!ask(in, last = solution, false, &status, error)) return false;
        wanted = status.code != PL_OK;
        unsuited += status.code == PL_ERROR;
        asked++;
    }
    in->answered = true;
    if (status.code == PL_OK || (!problem->reference && unsuited < asked)) return true;
    return pl_fail(error, PL_BAD_INPUT, "%s gives no right answers for %s: %s", last->file,
                   pl_instances_title(in), pl_explain_status(in, &status));
}

bool pl_prepare_instances(pl_instances *in, pl_error *error) {
    if (in->answered) return true;
    if (in->recipe.generator->problem) return answer_problem(in, error);
    pl_variant reference = {.solver =
                                pl_solver_in_role(in->recipe.generator->puzzle, PL_REFERENCE)};
    pl_limits generous = {.timeout_seconds = INFINITY, .memory_bytes = pl_machine_memory_bytes()};
    pl_process process = {0};
    pl_reply reply;
    bool ok =
        pl_instances_fill(in, error) && pl_pool_publish(&in->pool, error) &&
        pl_process_start(&process, &in->pool, &reference, generous, error) &&
        pl_process_ask(&process, (pl_request){PL_ANSWER, 0, (uint32_t)in->pool.items.count, 1},
                       &reply, error);
    if (ok && process.status.code != PL_OK)
        ok = pl_fail(error, PL_CANNOT_RUN, "no right answers to check against: the reference %s",
                     process.status.cause);
    for (size_t i = 0; ok && i < in->pool.items.count; i++)
        in->pool.items.items[i].reference = process.scoreboard->answers[i];
    pl_process_stop(&process);
    return in->answered = ok && pl_pool_publish(&in->pool, error);
}

bool pl_try_to_answer(pl_instances *in, const char *name, pl_error *error) {
    const pl_user_problem *problem = pl_problem_of(in->recipe.generator);
    const pl_user_solver *solution =
        problem->reference ? problem->reference : problem->solvers->items;
    while (solution->name != name) solution++;
    pl_status status;
    return pl_pool_publish(&in->pool, error) && ask(in, solution, true, &status, error);
}

bool pl_is_checked(const pl_instances *in, const pl_variant *variant) {
    const pl_user_problem *problem = pl_problem_of(in->recipe.generator);
    if (!problem || pl_is_checker_command(problem->check)) return true;
    /* The first source is borne out only by others that agree with it. */
    size_t solutions = 0;
    for (size_t i = 0; i < problem->solvers->count; i++)
        solutions += problem->solvers->items[i].generator == in->recipe.generator &&
                     !problem->solvers->items[i].failure;
    for (const pl_pool_item *item = in->pool.items.items;
         item < in->pool.items.items + in->pool.items.count; item++)
        if (!pl_right_text(item) ||
            (item->answer && item->answered_by == variant->user_solver->name && solutions < 2))
            return false;
    return strcmp(problem->check, "none") != 0;
}
