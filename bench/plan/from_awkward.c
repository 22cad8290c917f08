/* Plans a puzzle's awkward instances, from the smallest up, so that a first failure is a small one.
 */
#include "bench/plan/planner.h"
#include "bench/workloads/puzzle.h"
#include "generators/climb.h"

/* A fault that shows in one instance in a thousand escapes this many once in 20,000 times. */
enum { FOR_USER_SOLVERS = 10000, FOR_BUILT_IN = 1000 };
/* One climb for so many random instances. */
enum { INSTANCES_A_CLIMB = 400, STEPS = 1500 };
static const double PATIENCE_SECONDS = 12;

static bool add(void *pool, const pl_given *given, pl_error *error) {
    return pl_pool_add(pool, given, error);
}

bool pl_plan_awkward(pl_planner *planner, const pl_generator *generator) {
    const pl_selection *selection = &planner->selection;
    pl_instances in = {
        .parameters = "",
        .recipe = {.generator = generator, .size = generator->puzzle->judge_size, .seed = 1},
        .origin = PL_AWKWARD,
        .family = "awkward",
        .pool.workload = pl_puzzle_workload(generator),
        .within_judge_limits = true,
        .patience_seconds = pl_chosen(selection, PL_OPTION_COUNT)->count ? 0 : PATIENCE_SECONDS};
    uint64_t count = selection->user_solvers->count > 0 ? FOR_USER_SOLVERS : FOR_BUILT_IN;
    bool ok = pl_planner_read_count_and_seed(planner, &count, &in.recipe.seed);
    pl_random random = {0};
    pl_random_absorb(&random, in.recipe.seed);
    for (uint64_t i = 1; ok && in.pool.items.count < count; i++) {
        pl_given given = {.generator = generator};
        uint32_t percent = (uint32_t)(101 * in.pool.items.count / count);
        ok = generator->judge->awkward(&random, percent, &given.instance, planner->error) &&
             pl_pool_add(&in.pool, &given, planner->error) &&
             (i % INSTANCES_A_CLIMB ||
              pl_climb(generator, &random, percent, STEPS, add, &in.pool, planner->error));
        free(given.instance.data);
    }
    in.count = (uint32_t)in.pool.items.count;
    if (!ok) pl_pool_free(&in.pool);
    return ok && pl_planner_add(planner, &in);
}
