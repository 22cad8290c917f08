/* Plans a problem's cases from --generate: one for each size and each combination of --set. */
#include "bench/plan/planner.h"
#include "bench/workloads/puzzle.h"

#include <inttypes.h>
#include <math.h>

#include "bench/options/grid.h"
#include "bench/system/child.h"
#include "bench/system/scratch.h"
#include "generators/reader/reader.h"
#include "support/number.h"

/* Enough that a branch predictor cannot learn them, and few enough for a quadratic solution. */
enum {
    POOL_ITEMS = 100000,
    FEWEST_INSTANCES = 8,
    MOST_DEFAULT_INSTANCES = 256,
    TIMEOUT_SECONDS = 600
};

static bool collect(void *pool, const pl_given *given, pl_error *error) {
    return ((pl_pool *)pool)->items.count < PL_MOST_INSTANCES
               ? pl_pool_add(pool, given, error)
               : pl_fail_at(error, given->file, given->line, "a case can hold at most %d instances",
                            PL_MOST_INSTANCES);
}

static bool generate(const pl_planner *planner, const char *command, const char *folder,
                     pl_pool *pool) {
    pl_error *error = planner->error;
    pl_scratch output = {0};
    bool ok = pl_scratch_open(&output, error);
    pl_tool tool = {PL_WORDS("/bin/sh", "-c", command), .out = output.descriptor, .watched = true,
                    .timeout_seconds = TIMEOUT_SECONDS, .folder = folder};
    const char *name = pl_text("the output of '%s'", command);
    ok = ok && pl_run_tool(&tool, error) &&
         (!(tool.ending.wait_status || tool.ending.breach) ||
          pl_fail(error, PL_BAD_INPUT, "the generator '%s' %s", command, pl_describe_end(&tool))) &&
         pl_read_arguments(output.path, name, &planner->problem->problem, collect, pool, error);
    pl_scratch_close(&output);
    return ok;
}

static bool plan_case(pl_planner *planner, const pl_words *given, const pl_point *point,
                      const char *size_text) {
    pl_error *error = planner->error;
    pl_instances in = {.recipe = {.seed = 1},
                       .pool.workload = &planner->problem->workload,
                       .origin = PL_FROM_A_COMMAND,
                       .family = "generated"};
    uint64_t size;
    if (!pl_parse_whole("size", size_text, 0, UINT32_MAX, &size, error)) return false;
    uint64_t count =
        planner->purpose == PL_FOR_PRINTING
            ? 1
            : (uint64_t)fmax(FEWEST_INSTANCES,
                             fmin(MOST_DEFAULT_INSTANCES, POOL_ITEMS / ((double)size + 1) + 1));
    if (!pl_planner_read_count_and_seed(planner, &count, &in.recipe.seed)) return false;
    pl_binding own[] = {{"size", size_text, false},
                        {"seed", pl_text("%" PRIu64, in.recipe.seed), false},
                        {"count", pl_text("%" PRIu64, count), false}};
    pl_point all = pl_join_points(point, &(pl_point){{own, PL_LENGTH(own), 0}, ""});
    const char *command = pl_fill_command(given->items->text, &all.bindings, error);
    all.bindings.count = point->bindings.count;
    /* Two sections may well make different instances of one size. */
    bool of_section = given->items->file &&
                      given == &planner->selection.layers[PL_SECTION]->of[PL_OPTION_GENERATE];
    in.parameters =
        pl_join(of_section ? pl_text("section=%s", planner->section) : "", ";", point->text);
    if (!command || !pl_check_keys_used(&all, "--generate", error) ||
        !generate(planner, command, pl_folder_for(given), &in.pool)) {
        pl_pool_free(&in.pool);
        return false;
    }
    in.recipe.size = strstr(given->items->text, "{size}") ? (uint32_t)size : in.pool.largest_size;
    in.count = (uint32_t)in.pool.items.count;
    return pl_planner_add(planner, &in);
}

bool pl_plan_generated(pl_planner *planner) {
    static pl_word small[] = {{.text = "4"}, {.text = "16"}, {.text = "100"}},
                   large[] = {{.text = "1000"}};
    const pl_selection *selection = &planner->selection;
    const pl_words *command = pl_chosen(selection, PL_OPTION_GENERATE),
                   *sets = pl_chosen(selection, PL_OPTION_SET),
                   *narrowing = pl_narrowing(selection, PL_OPTION_SIZE);
    pl_words sizes = *pl_chosen(selection, PL_OPTION_SIZE);
    bool sized = strstr(command->items->text, "{size}");
    if (sizes.count > 1 && !sized) {
        pl_error_set(planner->error, PL_BAD_INPUT,
                     "--generate has no {size}, so all sizes would be one");
        return pl_fail_word(planner->error, command->items);
    }
    if (sizes.count == 0)
        sizes = narrowing->count ? *narrowing
                : sized && planner->purpose == PL_FOR_CHECKING
                    ? (pl_words){small, PL_LENGTH(small), 0}
                    : (pl_words){large, 1, 0};
    pl_grid grid;
    if (!pl_grid_of(sets, &grid, planner->error)) return false;
    for (size_t i = 0; i < sets->count; i++) sets->items[i].used = true;
    for (size_t i = 0; i < sizes.count; i++) {
        if (!pl_words_admit(narrowing, sizes.items[i].text)) continue;
        sizes.items[i].used = true;
        for (size_t j = 0; j < grid.count; j++)
            if (!plan_case(planner, command, &grid.points[j], sizes.items[i].text))
                return pl_fail_word(planner->error, command->items);
    }
    return true;
}
