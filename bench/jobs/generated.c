#include "bench/jobs/generated.h"

#include <inttypes.h>
#include <math.h>

#include "bench/options/grid.h"
#include "bench/system/scratch.h"
#include "support/number.h"

/* Enough that a branch predictor cannot learn them, and few enough for a quadratic solution. */
enum { POOL_ITEMS = 100000, FEWEST_INSTANCES = 8, MOST_DEFAULT_INSTANCES = 256 };
enum { TIMEOUT_SECONDS = 600 };

typedef struct {
    pl_planner *planner;
    const pl_generator_command *generator;
    const pl_selection *selection;
    const pl_function_workload *function;
    bool takes_size;
} maker;

static bool generate(const maker *m, const char *command, pl_scratch *output, pl_pool *pool,
                     pl_error *error) {
    if (!pl_scratch_open(output, error)) return false;
    pl_tool tool = {PL_WORDS("/bin/sh", "-c", command), .out = output->descriptor, .watched = true,
                    .timeout_seconds = TIMEOUT_SECONDS,
                    .folder = pl_word_folder(m->generator->command)};
    if (!pl_run_tool(&tool, error)) return false;
    if (tool.ending.wait_status != 0 || tool.ending.breach)
        return pl_fail(error, PL_BAD_INPUT, "the generator '%s' %s", command,
                       pl_describe_end(&tool));
    const char *name = pl_text("the output of '%s'", command);
    return pl_read_arguments(output->path, name, &m->function->problem, pl_add_to_pool, pool,
                             error);
}

static uint64_t count_for(const maker *m, uint64_t size) {
    if (m->selection->count_word) return m->selection->count;
    if (m->planner->request->purpose == PL_FOR_PRINTING) return 1;
    double filling = POOL_ITEMS / ((double)size + 1) + 1;
    return (uint64_t)fmax(FEWEST_INSTANCES, fmin(MOST_DEFAULT_INSTANCES, filling));
}

static bool add_set(const maker *m, const pl_point *point, const char *size_text,
                    pl_instance_sets *sets, pl_error *error) {
    uint64_t size;
    if (!pl_parse_whole("size", size_text, 0, UINT32_MAX, &size, error)) return false;
    pl_binding own[] = {{"size", size_text, false},
                        {"seed", pl_text("%" PRIu64, m->selection->seed), false},
                        {"count", pl_text("%" PRIu64, count_for(m, size)), false}};
    pl_point all = pl_join_points(point, &(pl_point){{own, PL_LENGTH(own), 0}, ""});
    const char *command = pl_fill_command(m->generator->command->text, &all.bindings, error);
    /* It need not use those three. */
    all.bindings.count = point->bindings.count;
    if (!command || !pl_check_keys_used(&all, "--generate", error)) return false;

    pl_instances *in = pl_adopt_instances(
        m->planner, (pl_instances){.origin = PL_FROM_A_COMMAND,
                                   .family = "generated",
                                   .parameters = pl_join(m->generator->section, ";", point->text),
                                   .recipe.seed = m->selection->seed,
                                   .pool.workload = &m->function->workload});
    pl_push(sets, in);
    pl_scratch output = {0};
    bool ok = generate(m, command, &output, &in->pool, error);
    pl_scratch_close(&output);
    in->recipe.size = m->takes_size ? (uint32_t)size : in->pool.largest_size;
    in->count = (uint32_t)in->pool.items.count;
    return ok;
}

static pl_words sizes_for(const maker *m) {
    static bool used;
    static pl_word small[] = {{"4", .used = &used}, {"16", .used = &used}, {"100", .used = &used}};
    static pl_word large = {"1000", .used = &used};
    const pl_choice *sizes = &m->selection->sizes;
    if (sizes->chosen.count > 0) return sizes->chosen;
    if (sizes->narrowing.count > 0) return sizes->narrowing;
    if (m->takes_size && m->planner->request->purpose == PL_FOR_CHECKING)
        return (pl_words){small, PL_LENGTH(small), 0};
    return (pl_words){&large, 1, 0};
}

bool pl_add_generated(pl_planner *planner, const pl_generator_command *generator,
                      const pl_selection *selection, const pl_function_workload *function,
                      pl_instance_sets *sets, pl_error *error) {
    maker m = {planner, generator, selection, function, strstr(generator->command->text, "{size}")};
    if (selection->sizes.chosen.count > 1 && !m.takes_size)
        return pl_fail_at_word(error, generator->command,
                               "--generate has no {size}, so all sizes would be one");
    pl_grid grid;
    if (!pl_grid_of(&generator->parameters, &grid, error)) return false;

    pl_words sizes = sizes_for(&m);
    for (const pl_word *size = sizes.items; size < sizes.items + sizes.count; size++) {
        if (!pl_words_admit(&selection->sizes.narrowing, size->text)) continue;
        *size->used = true;
        for (size_t i = 0; i < grid.count; i++)
            if (!add_set(&m, &grid.points[i], size->text, sets, error))
                return pl_fail_word(error, generator->command);
    }
    return true;
}
