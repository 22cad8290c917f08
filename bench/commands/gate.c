#include "bench/build/revisions.h"
#include "bench/commands/setup.h"
#include "bench/compare/publish.h"
#include "bench/gate/contests.h"
#include "bench/measure/instructions.h"
#include "bench/plan/pairs.h"
#include "bench/system/interrupt.h"

/* Nothing here is one solve, so the usual limit would be too short. */
static const pl_launches USUAL_LAUNCHES = {.budget_seconds = 2, .timeout_seconds = 600};

typedef struct {
    pl_comparison comparison;
    pl_side sides[PL_SIDES];
    pl_build_cache cache;
    pl_contest *contest;
} gate;

static bool set_up_launches(gate *g, const pl_invocation *call, bool gbench, pl_error *error) {
    static const uint64_t options = PL_TAKES(METRIC) | PL_TAKES(THRESHOLD) | PL_TAKES(STRICT) |
                                    PL_TAKES(ACCEPT) | PL_TAKES(BRIEF) | PL_TAKES(BUDGET) |
                                    PL_TAKES(TIMEOUT) | PL_TAKES(CPU) | PL_TAKES(FORMAT) |
                                    PL_TAKES(OUT);
    const pl_words *flags = call->flags.of;
    pl_launches launches = USUAL_LAUNCHES;
    launches.flags = call->passed_on.items;
    launches.flag_count = call->passed_on.count;
    for (int side = 0; side < PL_SIDES; side++)
        g->comparison.labels[side] = call->operands.items[side];
    return pl_allow_only(
               call, options | (gbench ? PL_TAKES(GBENCH) | PL_TAKES(FILTER) : PL_TAKES(COMMAND)),
               gbench ? "--gbench" : "--command", error) &&
           pl_words_real(&flags[PL_OPTION_BUDGET], PL_OPTION_BUDGET, 0.001, 86400,
                         &launches.budget_seconds, error) &&
           pl_words_real(&flags[PL_OPTION_TIMEOUT], PL_OPTION_TIMEOUT, 1e-9, 1e6,
                         &launches.timeout_seconds, error) &&
           (gbench ? pl_contest_of_gbench : pl_contest_of_commands)(launches, &g->comparison,
                                                                    &g->contest, error);
}

static bool set_up_solvers(gate *g, const pl_invocation *call, pl_error *error) {
    pl_side *sides = g->sides;
    pl_limits limits;
    if (!pl_read_limits(call, &limits, error)) return false;
    for (int side = 0; side < PL_SIDES; side++) {
        if (!pl_side_named(call->operands.items[side], &sides[side], error)) return false;
        g->comparison.labels[side] = sides[side].label;
    }
    if (pl_side_is_user_solver(&sides[PL_BASE]) != pl_side_is_user_solver(&sides[PL_NEW]))
        return pl_fail(
            error, PL_BAD_INPUT,
            "a solution or a plug-in can be paired only with another, not with a build of the lab");
    /* Beside a program that was built elsewhere, a revision is built in the same way. */
    size_t layouts = sides[PL_BASE].kind != sides[PL_NEW].kind ? 0
                     : g->comparison.counted                   ? 1
                                                               : PL_LAYOUTS;
    if (!pl_side_is_user_solver(sides) && !pl_check_selection_early(&call->flags, error))
        return false;
    for (int side = 0; side < PL_SIDES; side++)
        if (sides[side].kind == PL_REVISION &&
            !pl_build_revision(&g->cache, &sides[side], side, layouts, false, error))
            return false;
    return pl_contest_of_solvers(sides, &call->flags, limits, &g->comparison, &g->contest, error);
}

static bool run(gate *g, const pl_invocation *call, pl_error *error) {
    const pl_words *flags = call->flags.of;
    bool gbench = flags[PL_OPTION_GBENCH].count > 0,
         launched = gbench || flags[PL_OPTION_COMMAND].count > 0;
    if (call->operands.count != PL_SIDES)
        return pl_fail(error, PL_BAD_INPUT, "gate needs two sides, such as 'gate HEAD .'");
    if (call->passed_on.count > 0 && !gbench)
        return pl_fail(error, PL_BAD_INPUT, "%.80s needs --gbench", call->passed_on.items[0]);
    pl_format format;
    pl_folder folder;
    int cpu;
    pl_catch_interrupts();
    return pl_read_format(call, &format, error) && pl_read_rules(call, &g->comparison, error) &&
           (!g->comparison.counted || pl_need_callgrind(error)) &&
           (launched ? set_up_launches(g, call, gbench, error) : set_up_solvers(g, call, error)) &&
           pl_comparison_check_rows(&g->comparison, error) &&
           pl_choose_core(call, true, &cpu, error) &&
           pl_folder_create(&folder, pl_last_text(&flags[PL_OPTION_OUT]), error) &&
           pl_hold_contest(g->contest, flags[PL_OPTION_BRIEF].count ? NULL : &folder, error) &&
           pl_publish_comparison(&g->comparison, &folder, format, error);
}

bool pl_command_gate(pl_invocation *call, pl_error *error) {
    gate g = {0};
    bool ok = run(&g, call, error);
    if (g.contest) g.contest->free(g.contest);
    pl_build_cache_close(&g.cache);
    pl_comparison_free(&g.comparison);
    return ok;
}
