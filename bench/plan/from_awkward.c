/* Plans a puzzle's awkward instances, from the smallest up, so that a first failure is a small one.
 */
#include "bench/plan/planner.h"

/* A fault that shows in one instance in a thousand escapes this many once in 20,000 times. */
enum { FOR_USER_SOLVERS = 10000, FOR_BUILT_IN = 1000 };

bool pl_plan_awkward(pl_planner *planner, const pl_generator *generator) {
    const pl_selection *selection = &planner->selection;
    pl_instances in = {
        .recipe = {.generator = generator, .size = generator->puzzle->judge_size, .seed = 1},
        .origin = PL_AWKWARD,
        .within_judge_limits = true};
    uint64_t count = selection->user_solvers->count > 0 ? FOR_USER_SOLVERS : FOR_BUILT_IN;
    bool ok = pl_planner_read_count_and_seed(planner, &count, &in.recipe.seed);
    pl_random random = {0};
    pl_random_absorb(&random, in.recipe.seed);
    for (; ok && in.count < count; in.count++) {
        pl_entry entry = {.generator = generator};
        uint32_t percent = (uint32_t)(101 * (uint64_t)in.count / count);
        ok = generator->judge->awkward(&random, percent, &entry.instance, planner->error) &&
             pl_pool_add(&in.pool, &entry, planner->error);
        free(entry.instance.data);
    }
    if (!ok) pl_pool_free(&in.pool);
    return ok && pl_planner_add(planner, &in);
}
