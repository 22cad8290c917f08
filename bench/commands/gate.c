#include "bench/compare/gate.h"

#include "bench/commands/setup.h"
#include "bench/compare/explain.h"
#include "bench/compare/publish.h"
#include "bench/plan/suite.h"
#include "bench/system/interrupt.h"

typedef struct {
    pl_comparison comparison;
    pl_side sides[PL_SIDES];
    pl_plan plan;
    pl_run_options options;
} gate;

/* Two programs are the sides themselves, unless they are to be built. */
static bool make_plan(gate *g, pl_invocation *call, pl_error *error) {
    const pl_settings *flags = &call->flags;
    const pl_words *names = &flags->of[PL_OPTION_NAME];
    char *const *operands = call->operands.items;
    bool programs = pl_selects_programs(flags), direct = programs &&
                                                         !pl_has_option(flags, PL_OPTION_SUITE) &&
                                                         !pl_has_option(flags, PL_OPTION_BUILD) &&
                                                         !pl_has_option(flags, PL_OPTION_OVERLAY);
    if (direct && call->operands.count > PL_SIDES)
        return pl_fail(error, PL_BAD_INPUT,
                       "unexpected argument '%.80s'; revisions need --build CMD, which is 'true' "
                       "if there is nothing to build",
                       operands[PL_SIDES]);
    pl_plan_request request;
    if (!pl_read_request(call, direct ? 0 : PL_SIDES, &request, error)) return false;
    request.gate = true;
    request.sides = direct ? NULL : g->sides;
    for (int side = 0; side < PL_SIDES; side++) {
        pl_side *own = &g->sides[side];
        if (!direct && !(programs ? pl_revision_named(operands[side], &own->revision, error)
                                  : pl_side_named(operands[side], own, error)))
            return false;
        g->comparison.labels[side] = !programs                  ? own->label
                                     : !direct                  ? own->revision.label
                                     : names->count == PL_SIDES ? names->items[side].text
                                                                : operands[side];
    }
    return pl_read_timing_plan(call, &request, &g->options, &g->plan, error);
}

static bool run(gate *g, pl_invocation *call, pl_error *error) {
    const pl_words *flags = call->flags.of;
    pl_words *sources = &call->flags.of[PL_OPTION_SOURCE];
    /* Two sources and nothing else are the sides. */
    for (; sources->count > 0 && sources->count + call->operands.count == PL_SIDES;
         sources->count--) {
        char *side = pl_keep(sources->items[sources->count - 1].text);
        if (!pl_append(&call->operands, side, error)) return false;
        call->operands.items[call->operands.count - 1] = *call->operands.items;
        *call->operands.items = side;
    }
    if (call->operands.count < PL_SIDES)
        return pl_fail(error, PL_BAD_INPUT, "gate needs two sides, such as 'gate HEAD .'");
    pl_format format;
    pl_folder folder;
    pl_catch_interrupts();
    bool ok = pl_check_flags_suit(call, error) && pl_read_format(call, &format, error) &&
              pl_read_rules(call, &g->comparison, error) &&
              pl_read_run_options(call, &g->options, error) && make_plan(g, call, error) &&
              pl_folder_create_anew(&folder, pl_last_text(&flags[PL_OPTION_OUT]), error) &&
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

    pl_comparison_free(&g.comparison);
    return ok;
}
