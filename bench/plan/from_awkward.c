/* Plans a puzzle's awkward instances, from the smallest up, so that a first failure is a small one.
 */
#include "bench/plan/planner.h"

/* A fault that shows in one instance in a thousand escapes this many once in 20,000 times. */
enum { FOR_USER_SOLVERS = 10000, FOR_BUILT_IN = 1000 };

bool pl_plan_awkward(pl_planner *planner, const pl_generator *generator) {
    const pl_selection *selection = &planner->selection;
    pl_case c = {
        .recipe = {.generator = generator, .size = generator->puzzle->judge_size, .seed = 1},
        .origin = PL_AWKWARD,
        .within_judge_limits = true};
    uint64_t count = selection->user_solvers->count > 0 ? FOR_USER_SOLVERS : FOR_BUILT_IN;
    bool ok = pl_planner_read_count_and_seed(planner, &count, &c.recipe.seed);
    pl_random random = {0};
    pl_random_absorb(&random, c.recipe.seed);
    for (; ok && c.count < count; c.count++) {
        pl_entry entry = {.generator = generator};
        uint32_t percent = (uint32_t)(101 * (uint64_t)c.count / count);
        ok = generator->judge->awkward(&random, percent, &entry.instance, planner->error) &&
             pl_pool_add(&c.pool, &entry, planner->error);
        free(entry.instance.data);
    }
    if (!ok) pl_pool_free(&c.pool);
    return ok && pl_planner_add(planner, &c);
}
