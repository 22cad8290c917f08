#include "bench/compare/gate.h"

#include "bench/build/revisions.h"
#include "bench/commands/setup.h"
#include "bench/compare/explain.h"
#include "bench/compare/publish.h"
#include "bench/plan/pairs.h"
#include "bench/system/interrupt.h"

typedef struct {
    pl_comparison comparison;
    pl_side sides[PL_SIDES];
    pl_build_cache cache;
    pl_plan plan;
    pl_run_options options;
} gate;

static bool plan_programs(gate *g, pl_invocation *call, pl_error *error) {
    const pl_words *names = &call->flags.of[PL_OPTION_NAME];
    for (int side = 0; side < PL_SIDES; side++)
        g->comparison.labels[side] =
            names->count == PL_SIDES ? names->items[side].text : call->operands.items[side];
    pl_set_deadline(g->options.deadline);
    return pl_read_programs(call, true, &g->plan, error);
}

static bool plan_solvers(gate *g, const pl_invocation *call, pl_error *error) {
    pl_side *sides = g->sides;
    for (int side = 0; side < PL_SIDES; side++) {
        if (!pl_side_named(call->operands.items[side], &sides[side], error)) return false;
        g->comparison.labels[side] = sides[side].label;
    }
    if (pl_side_is_user_solver(&sides[PL_BASE]) != pl_side_is_user_solver(&sides[PL_NEW]))
        return pl_fail(
            error, PL_BAD_INPUT,
            "a solution or a plug-in can be paired only with another, not with a build of the lab");
    /* Beside a program that was built elsewhere, a revision is built in the same way. */
    bool timed = g->options.metric == PL_TIME_METRIC;
    size_t layouts = sides[PL_BASE].kind != sides[PL_NEW].kind ? 0 : timed ? PL_LAYOUTS : 1;
    if (!pl_side_is_user_solver(sides) && !pl_check_selection_early(&call->flags, error))
        return false;
    for (int side = 0; side < PL_SIDES; side++)
        if (sides[side].kind == PL_REVISION &&
            !pl_build_revision(&g->cache, &sides[side], side, layouts, false, error))
            return false;
    return pl_plan_pairs(&g->plan, sides, &call->flags, g->comparison.filters, timed, error) &&
           pl_move_to_cpus(call, error) && pl_start_the_clock(call, &g->options, error);
}

static bool run(gate *g, pl_invocation *call, pl_error *error) {
    const pl_words *flags = call->flags.of;
    if (call->operands.count != PL_SIDES)
        return pl_fail(error, PL_BAD_INPUT, "gate needs two sides, such as 'gate HEAD .'");
    pl_format format;
    pl_folder folder;
    pl_catch_interrupts();
    bool ok =
        pl_check_flags_suit(call, error) && pl_read_format(call, &format, error) &&
        pl_read_rules(call, &g->comparison, error) &&
        pl_read_run_options(call, &g->options, error) &&
        (pl_takes_programs(call) ? plan_programs(g, call, error) : plan_solvers(g, call, error)) &&
        pl_folder_create(&folder, pl_last_text(&flags[PL_OPTION_OUT]), error) &&
        pl_gate(&g->options, folder.path, &g->comparison, error) &&
        (flags[PL_OPTION_BRIEF].count > 0 ||
         pl_explain_slowdowns(&g->options, &g->comparison, &folder, error));
    pl_mention_unread_input(call);
    return ok && pl_publish_comparison(&g->comparison, &folder, format, error);
}

bool pl_command_gate(pl_invocation *call, pl_error *error) {
    gate g = {.options = {.command = "gate", .plan = &g.plan}};
    bool ok = run(&g, call, error);
    pl_plan_free(&g.plan);
    pl_build_cache_close(&g.cache);
    pl_comparison_free(&g.comparison);
    return ok;
}
