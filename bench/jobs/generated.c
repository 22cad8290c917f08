#include "bench/jobs/generated.h"

#include <inttypes.h>

#include "bench/options/grid.h"
#include "bench/system/scratch.h"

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

static bool add_set(const maker *m, const pl_point *point, uint32_t size, pl_instance_sets *sets,
                    pl_error *error) {
    uint32_t count = pl_count_for(m->selection, m->planner->request->purpose, size);
    pl_binding own[] = {{"size", pl_text("%u", size), false},
                        {"seed", pl_text("%" PRIu64, m->selection->seed), false},
                        {"count", pl_text("%u", count), false}};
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
    in->recipe.size = m->takes_size ? size : in->pool.largest_size;
    in->count = (uint32_t)in->pool.items.count;
    return ok;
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

    static uint32_t small[] = {4, 16, 100};
    pl_sizes to_check = {small, m.takes_size ? PL_LENGTH(small) : 0, 0}, sizes = {0};
    if (!pl_sizes_for(selection, planner->request->purpose, to_check, &sizes, error)) return false;
    for (size_t i = 0; i < sizes.count; i++)
        for (size_t j = 0; j < grid.count; j++)
            if (!add_set(&m, &grid.points[j], sizes.items[i], sets, error))
                return pl_fail_word(error, generator->command);
    return true;
}
