#include "bench/compare/gate.h"

#include "bench/build/benchmarks.h"
#include "bench/commands/setup.h"
#include "bench/compare/explain.h"
#include "bench/compare/publish.h"
#include "bench/display/forecast.h"
#include "bench/system/interrupt.h"

typedef struct {
    pl_plan_request request;
    pl_comparison comparison;
    pl_run_options options;
    pl_format format;
    const char *out;
    bool is_brief, dry_run;
} gate;

/* Two sources and nothing else are the sides. */
static void take_sources_for_sides(pl_invocation *call) {
    pl_words *sources = &call->flags.of[PL_OPTION_SOURCE];
    if (sources->count == 0 || sources->count + call->operands.count != PL_SIDES) return;
    const char *operand = pl_operand(call);
    call->operands.count = 0;
    for (size_t i = 0; i < sources->count; i++)
        pl_push(&call->operands, pl_copy_of(sources->items[i].text));
    if (operand) pl_push(&call->operands, pl_copy_of(operand));
    sources->count = 0;
}

/* Whether files of benchmarks follow the sides, and nothing else does. Those need no --build. */
static bool names_benchmark_sources(const pl_invocation *call) {
    const pl_word *marker = call->flags.of[PL_OPTION_PROGRAM].items;
    for (size_t i = PL_SIDES; i < call->operands.count; i++)
        if (!pl_is_benchmark_source(call->operands.items[i])) return false;
    return call->operands.count > PL_SIDES && strcmp(marker->option, PL_GBENCH) == 0;
}

/* Two programs are the sides themselves, unless they are to be built in revisions. */
static bool names_two_programs(const pl_invocation *call) {
    const pl_settings *flags = &call->flags;
    return pl_has_option(flags, PL_OPTION_PROGRAM) && !pl_has_option(flags, PL_OPTION_SUITE) &&
           !pl_has_option(flags, PL_OPTION_BUILD) && !pl_has_option(flags, PL_OPTION_OVERLAY) &&
           !names_benchmark_sources(call);
}

static bool read_two_programs(const pl_invocation *call, pl_plan_request *request,
                              pl_error *error) {
    const pl_words *names = &call->flags.of[PL_OPTION_NAME];
    char *const *operands = call->operands.items;
    if (call->operands.count > PL_SIDES)
        return pl_fail(error, PL_BAD_INPUT,
                       "unexpected argument '%.80s'; revisions need --build CMD, which is 'true' "
                       "if there is nothing to build",
                       operands[PL_SIDES]);
    for (int side = 0; side < PL_SIDES; side++) {
        const char *label = names->count == PL_SIDES ? names->items[side].text : operands[side];
        pl_add_version(&request->versions,
                       (pl_version){PL_PROGRAM, operands[side], .label = label});
    }
    return pl_read_request(call, 0, request, error);
}

static bool read_two_sides(const pl_invocation *call, pl_plan_request *request, pl_error *error) {
    if (!pl_read_request(call, PL_SIDES, request, error)) return false;
    bool only_revisions = false;
    for (size_t i = 0; i < request->jobs.count; i++)
        only_revisions |= request->jobs.items[i].kind->runs_programs;
    for (int side = 0; side < PL_SIDES; side++) {
        const char *given = call->operands.items[side];
        bool found = only_revisions ? pl_add_revision(&request->versions, given, error)
                                    : pl_add_file_or_revision(&request->versions, given, error);
        if (!found) return false;
    }
    const pl_version *sides = request->versions.items;
    if (pl_is_solver_file(&sides[PL_BASE]) == pl_is_solver_file(&sides[PL_NEW])) return true;
    return pl_fail(
        error, PL_BAD_INPUT,
        "a source file or a plug-in can be compared only with another, not with a revision or a "
        "build of puzzlelab; for revisions of your own file, add --function and --source");
}

static bool read_gate(gate *g, pl_invocation *call, pl_error *error) {
    take_sources_for_sides(call);
    if (call->operands.count < PL_SIDES)
        return pl_fail(error, PL_BAD_INPUT, "gate needs two sides, such as 'gate HEAD .'");
    g->out = pl_last_text(&call->flags.of[PL_OPTION_OUT]);
    g->is_brief = pl_has_option(&call->flags, PL_OPTION_BRIEF);
    g->dry_run = pl_has_option(&call->flags, PL_OPTION_DRY_RUN);
    if (!pl_read_format(call, &g->format, error) || !pl_read_rules(call, &g->comparison, error))
        return false;

    g->request = (pl_plan_request){.lineup = PL_PAIR, .purpose = PL_FOR_TIMING};
    bool ok = names_two_programs(call) ? read_two_programs(call, &g->request, error)
                                       : read_two_sides(call, &g->request, error);
    if (!ok) return false;
    for (int side = 0; side < PL_SIDES; side++)
        g->comparison.labels[side] = g->request.versions.items[side].label;
    g->options = pl_read_run_options(call, &g->request);
    return true;
}

static bool run_gate(gate *g, pl_error *error) {
    pl_folder folder;
    if (!pl_folder_create_anew(&folder, g->out, error) ||
        !pl_gate(&g->options, folder.path, &g->comparison, error))
        return false;
    if (!g->is_brief && !pl_explain_slowdowns(&g->options, &g->comparison, &folder, error))
        return false;
    pl_mention_unread_input(&g->request);
    return pl_publish_comparison(&g->comparison, &folder, g->format, error);
}

static bool forecast(const gate *g, pl_error *error) {
    const pl_plan *plan = g->options.plan;
    PL_ARRAY(pl_forecast) ahead = {0};
    for (size_t i = 0; i < plan->cases.count; i++) {
        pl_forecast own = {.c = &plan->cases.items[i]};
        if (!pl_is_measured(own.c)) continue;
        if (!pl_case_footprint(own.c, &own.footprint, error)) return false;
        pl_push(&ahead, own);
    }
    pl_print_forecasts(ahead.items, ahead.count, g->request.time_limit_seconds, g->format, stdout);
    return true;
}

bool pl_command_gate(pl_invocation *call, pl_error *error) {
    gate g = {0};
    pl_catch_interrupts();
    if (!read_gate(&g, call, error)) return false;
    pl_plan plan = {0};
    g.options.plan = &plan;
    bool ok = pl_plan_aloud(&g.request, &plan, error) &&
              (g.dry_run ? forecast(&g, error) : run_gate(&g, error));
    pl_plan_free(&plan);
    pl_comparison_free(&g.comparison);
    return ok;
}
