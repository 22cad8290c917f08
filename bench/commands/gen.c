#include "bench/commands/setup.h"

static bool print_case(const pl_instances *in, pl_error *error) {
    for (uint32_t index = 0; index < in->count; index++) {
        pl_instance instance;
        if (!pl_generate(&in->recipe, index, &instance, error)) return false;
        pl_write_instance(in->recipe.generator, instance.data, NULL, stdout);
        free(instance.data);
        if (!pl_flush_results(error)) return false;
    }
    return true;
}

bool pl_command_gen(pl_invocation *call, pl_error *error) {
    if (call->flags.of[PL_OPTION_PUZZLE].count == 0)
        return pl_fail(error, PL_BAD_INPUT,
                       "gen needs --puzzle; 'puzzlelab list puzzles' names them");
    pl_plan plan = {0};
    bool ok = pl_read_plan(call, PL_FOR_PRINTING, &plan, error);
    for (size_t i = 0; ok && i < plan.cases.count; i++)
        ok = print_case(plan.cases.items[i].instances, error);
    pl_plan_free(&plan);
    return ok;
}
