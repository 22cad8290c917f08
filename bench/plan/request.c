#include "bench/plan/request.h"

#include "bench/plan/catalogue.h"
#include "bench/plan/pairs.h"
#include "bench/plan/sections.h"
#include "bench/plan/suite.h"
#include "bench/system/remark.h"

static bool plan_gate(pl_plan *plan, const pl_plan_request *request, pl_error *error) {
    pl_side *sides = request->sides;
    if (pl_side_is_user_solver(&sides[PL_BASE]) != pl_side_is_user_solver(&sides[PL_NEW]))
        return pl_fail(
            error, PL_BAD_INPUT,
            "a solution or a plug-in can be paired only with another, not with a build of the lab");
    if (pl_selects_problems(request->flags) && !pl_side_is_user_solver(sides)) {
        for (int side = 0; side < PL_SIDES; side++) {
            if (sides[side].kind != PL_REVISION)
                return pl_fail(error, PL_BAD_INPUT,
                               "with --function, the sides are two solutions or two revisions");
            if (!pl_append(&plan->revisions, sides[side].revision, error)) return false;
        }
        return pl_plan_pairs(plan, sides, request->flags, request->filters, request->timed, error);
    }
    /* Beside a program that was built elsewhere, a revision is built in the same way. */
    size_t layouts = sides[PL_BASE].kind != sides[PL_NEW].kind ? 0
                     : request->timed                          ? PL_LAYOUTS
                                                               : 1;
    if (!pl_side_is_user_solver(sides) && !pl_check_selection_early(request->flags, error))
        return false;
    for (int side = 0; side < PL_SIDES; side++)
        if (sides[side].kind == PL_REVISION &&
            !pl_build_lab(&plan->builds, &sides[side], layouts, request->lenient, error))
            return false;
    return pl_plan_pairs(plan, sides, request->flags, request->filters, request->timed, error);
}

/* Returns whether the build has the solver. */
static bool fit_to_build(const pl_listing *solvers, const pl_case *c, pl_variant *variant) {
    for (const pl_listed *listed = solvers->items; listed < solvers->items + solvers->count;
         listed++) {
        if (strcmp(listed->puzzle, c->puzzle) != 0 || strcmp(listed->name, variant->name) != 0)
            continue;
        variant->isa = pl_isa_on_side(listed, PL_BASE, variant->isa);
        return true;
    }
    return variant->user_solver;
}

/* Enters each case's first `counts[i]` variants again, as this revision of the lab has them. */
static bool add_revision(pl_plan *plan, const pl_plan_request *request, size_t place,
                         const size_t *counts, pl_error *error) {
    pl_side side = pl_side_for(plan->revisions.items[place]);
    pl_catalogues has = {0};
    bool ok = pl_build_lab(&plan->builds, &side, request->timed ? PL_LAYOUTS : 1, true, error)
                  ? pl_catalogues_read((pl_side[]){side, side}, &has, error)
                  : side.failure != NULL;
    if (side.failure) pl_remark("puzzlelab: left out: %s", error->message);
    for (size_t i = 0; ok && i < plan->cases.count; i++) {
        pl_case *c = &plan->cases.items[i];
        for (size_t j = 0; ok && j < counts[i]; j++) {
            pl_variant variant = c->variants.items[j];
            variant.skipped = side.failure                              ? side.failure
                              : fit_to_build(&has.solvers, c, &variant) ? NULL
                                                                        : "it lacks this solver";
            pl_move_to_side(&variant, &side);
            variant.revision = &plan->revisions.items[place];
            variant.side = (int)place;
            ok = ok && pl_append(&c->variants, variant, error);
        }
    }
    free(has.solvers.items);
    free(has.families.items);
    return ok;
}

/* Each solution was built from a revision of its own. */
static bool name_revisions(const pl_plan *plan, pl_error *error) {
    for (const pl_case *c = plan->cases.items; c < plan->cases.items + plan->cases.count; c++) {
        if (c->instances->pool.workload->generator)
            return pl_fail(error, PL_BAD_INPUT,
                           "over revisions, the puzzles need a suite apart from functions");
        for (pl_variant *v = c->variants.items; v < c->variants.items + c->variants.count; v++) {
            v->name = v->user_solver->own_name;
            v->side = (int)v->user_solver->revision;
            v->revision = &plan->revisions.items[v->side];
        }
    }
    return true;
}

static bool plan_lab_revisions(pl_plan *plan, const pl_plan_request *request, pl_error *error) {
    size_t *counts = pl_keep_zeros(plan->cases.count, sizeof *counts);
    for (size_t i = 0; i < plan->cases.count; i++) counts[i] = plan->cases.items[i].variants.count;
    for (size_t place = 0; place < plan->revisions.count; place++)
        if (!add_revision(plan, request, place, counts, error)) return false;
    for (size_t i = 0; i < plan->cases.count; i++) {
        pl_case *c = &plan->cases.items[i];
        c->variants.count -= counts[i];
        memmove(c->variants.items, c->variants.items + counts[i],
                c->variants.count * sizeof(pl_variant));
    }
    return true;
}

bool pl_begin_plan(pl_plan *plan, const pl_plan_request *request, pl_error *error) {
    if (!pl_selects_programs(request->flags))
        return request->gate
                   ? plan_gate(plan, request, error)
                   : pl_plan_build(plan, request->flags, PL_FOR_TIMING, error) &&
                         (plan->revisions.count == 0 ||
                          (plan->problems.count ? name_revisions(plan, error)
                                                : plan_lab_revisions(plan, request, error)));
    for (int side = 0; request->sides && side < PL_SIDES; side++)
        if (!pl_append(&plan->revisions, request->sides[side].revision, error)) return false;
    return pl_build_sections(plan, request, error);
}

/* A budget that a suite or the default gives is for a gate's two. */
static bool settle_revisions(const pl_plan *plan, const pl_settings *flags, pl_error *error) {
    const pl_variant *skipped = NULL;
    bool any = false;
    for (pl_case *c = plan->cases.items; c < plan->cases.items + plan->cases.count; c++) {
        c->of_revisions = true;
        c->baseline_gives_way = false;
        c->may_run_over = !pl_has_option(flags, PL_OPTION_BUDGET);
        if (c->may_run_over) c->budget_seconds *= (double)plan->revisions.count / PL_SIDES;
        while (c->baseline + 1 < c->variants.count && c->variants.items[c->baseline].skipped)
            c->baseline++;
        skipped = &c->variants.items[c->baseline];
        any |= !skipped->skipped;
    }
    return any || !skipped ||
           pl_fail(error, PL_BAD_INPUT, "no revision can be measured; at %s: %s",
                   skipped->revision->label, skipped->skipped);
}

bool pl_finish_plan(pl_plan *plan, const pl_plan_request *request, pl_error *error) {
    return (!pl_selects_programs(request->flags) || pl_plan_sections(plan, request, error)) &&
           (!pl_has_option(request->flags, PL_OPTION_REVISIONS) ||
            settle_revisions(plan, request->flags, error));
}
