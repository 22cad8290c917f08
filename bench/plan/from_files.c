/* Plans the cases of an instance file. It is read once, here, so that it can be a pipe. */
#include "bench/plan/planner.h"
#include "bench/system/machine.h"
#include "bench/workloads/puzzle.h"

typedef struct {
    pl_planner *planner;
    PL_ARRAY(pl_pool) pools;
    uint64_t room_bytes;
} collection;

static bool collect(void *context, const pl_given *given, pl_error *error) {
    collection *found = context;
    if (given->generator && !pl_planner_wants(found->planner, given->generator)) return true;
    const pl_workload *w = given->generator ? pl_puzzle_workload(given->generator)
                                            : &found->planner->problem->workload;
    size_t i = 0;
    while (i < found->pools.count && found->pools.items[i].workload != w) i++;
    if (i == found->pools.count && !pl_append(&found->pools, (pl_pool){.workload = w}, error))
        return false;
    pl_pool *pool = &found->pools.items[i];
    if (pool->items.count == PL_MOST_INSTANCES)
        return pl_fail_at(error, given->file, given->line, "a case can hold at most %d instances",
                          PL_MOST_INSTANCES);
    if (given->instance.bytes > found->room_bytes)
        return pl_fail_at(error, given->file, given->line,
                          "the instances take over half of this machine's memory");
    found->room_bytes -= given->instance.bytes;
    return pl_pool_add(pool, given, error);
}

bool pl_plan_file(pl_planner *planner, const char *path, const char *text) {
    collection found = {.planner = planner, .room_bytes = pl_machine_memory_bytes() / 2};
    /* Unnamed arguments may suit two puzzles, and then the only one selected is the one meant. */
    const pl_generator *assumed = NULL;
    size_t wanted = 0;
    for (const pl_generator *const *each = pl_catalogue; *each; each++)
        if (pl_planner_wants(planner, *each)) assumed = wanted++ ? NULL : *each;
    bool ok = planner->problem
                  ? pl_read_arguments(path, NULL, &planner->problem->problem, collect, &found,
                                      planner->error)
                  : pl_read_instances(path, text, assumed, collect, &found, planner->error);
    for (size_t i = 0; i < found.pools.count; i++) {
        pl_pool *pool = &found.pools.items[i];
        pl_instances in = {.origin = text && strcmp(path, "edge-cases") == 0 ? PL_EDGE_CASES
                                                                             : PL_FROM_A_FILE,
                           .recipe = {.size = pool->largest_size},
                           .family = text ? path : "input",
                           .parameters = text ? "" : pl_text("file=%s", path),
                           .count = (uint32_t)pool->items.count,
                           .within_judge_limits = text != NULL,
                           .pool = *pool};
        if (ok)
            ok = pl_planner_add(planner, &in);
        else
            pl_pool_free(pool);
    }
    free(found.pools.items);
    return ok;
}
