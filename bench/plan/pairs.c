#include "bench/plan/pairs.h"

#include "bench/plan/pairer.h"

void pl_move_to_side(pl_variant *variant, const pl_side *side) {
    /* It may be one that only a side's catalogue has. */
    pl_solver *kept = pl_keep_zeros(1, sizeof *kept);
    pl_layout *layouts = pl_keep_zeros(PL_LAYOUTS, sizeof *layouts);
    *kept = (pl_solver){.name = variant->name, .role = variant->solver->role};
    for (size_t i = 0; i < PL_LAYOUTS; i++)
        layouts[i] = (pl_layout){variant->user_solver, side->programs[i]};
    variant->solver = kept;
    variant->revision = side->kind == PL_REVISION ? &side->revision : NULL;
    variant->program = pl_side_is_user_solver(side) ? NULL : side->programs[0];
    variant->layouts = side->layouts == PL_LAYOUTS ? layouts : NULL;
}

bool pl_add_pair(pl_pairer *m, const pl_case *c, const char *name, const char *solver,
                 const pl_variant of[PL_SIDES], pl_reason unmeasured, pl_error *error) {
    if (!(of[PL_BASE].solver || of[PL_NEW].solver) || !pl_passes_filters(m->filters, name))
        return true;
    pl_case pair = *c;
    pair.pair = pair.title = name;
    pair.baseline = 0;
    pair.baseline_gives_way = false;
    memset(&pair.variants, 0, sizeof pair.variants);
    bool ok = pl_append(&m->plan->cases, pair, error);
    for (int side = 0; ok && side < PL_SIDES; side++) {
        pl_variant variant = of[side];
        if (!variant.solver) continue;

        variant.name = solver;
        pl_move_to_side(&variant, &m->sides[side]);
        variant.side = side;
        variant.unmeasured = unmeasured          ? unmeasured
                             : of[PL_NEW].solver ? PL_NO_REASON
                                                 : PL_ONLY_IN_BASE;
        if (m->layouts)
            variant.layouts = m->layouts[variant.user_solver - m->plan->user_solvers.items];
        ok = pl_append(&m->plan->cases.items[m->plan->cases.count - 1].variants, variant, error);
    }
    return ok;
}

static bool check_named(const pl_pairer *m, pl_error *error) {
    const pl_words *named = m->named;
    pl_names valid = {0};
    for (size_t i = 0; i < m->catalogues.solvers.count; i++)
        pl_names_add(&valid, m->catalogues.solvers.items[i].name);
    for (size_t i = 0; i < m->plan->user_solvers.count; i++)
        pl_names_add(&valid, m->plan->user_solvers.items[i].name);
    for (size_t i = 0; i < named->count; i++) {
        const char *name = named->items[i].text;
        if (named->items[i].used) continue;
        return pl_names_have(&valid, name)
                   ? pl_fail(error, PL_BAD_INPUT,
                             "--solver %.80s matches nothing in this selection", name)
                   : pl_fail_unknown(error, "solver", name, &valid);
    }
    return true;
}

static bool copy_flags(pl_pairer *m, const pl_settings *flags, bool user_solvers, pl_error *error) {
    m->plan->own_flags.suites = flags->suites;
    for (pl_option option = 0; option < PL_OPTIONS; option++)
        for (size_t i = 0; option != PL_OPTION_SOLVER && i < flags->of[option].count; i++)
            if (!pl_settings_add(&m->plan->own_flags, option, flags->of[option].items[i].text, NULL,
                                 0, error))
                return false;
    if (user_solvers && flags->of[PL_OPTION_SOURCE].count + flags->of[PL_OPTION_PLUGIN].count > 0)
        return pl_fail(error, PL_BAD_INPUT,
                       "two files are paired only with each other, so --source and --plugin cannot "
                       "go with them");
    for (int side = 0; user_solvers && side < PL_SIDES; side++)
        if (!pl_settings_add(&m->plan->own_flags,
                             m->sides[side].kind == PL_SOLUTION ? PL_OPTION_SOURCE
                                                                : PL_OPTION_PLUGIN,
                             m->sides[side].given, NULL, 0, error))
            return false;
    return true;
}

/* A case's budget is shared among its pairs. */
static bool match_case(pl_pairer *m, const pl_case *c, pl_error *error) {
    size_t first = m->plan->cases.count;
    bool ok = (pl_side_is_user_solver(m->sides) || m->plan->revisions.count
                   ? pl_pair_solutions
                   : pl_pair_builds)(m, c, error);
    for (size_t i = first; i < m->plan->cases.count; i++)
        m->plan->cases.items[i].budget_seconds /= (double)(m->plan->cases.count - first);
    return ok;
}

bool pl_plan_pairs(pl_plan *plan, const pl_side sides[PL_SIDES], const pl_settings *flags,
                   const pl_words *filters, bool laid_out, pl_error *error) {
    pl_pairer m = {sides, filters, &flags->of[PL_OPTION_SOLVER], plan, .cases = NULL};
    bool files = pl_side_is_user_solver(sides) || plan->revisions.count > 0;
    if (!copy_flags(&m, flags, pl_side_is_user_solver(sides), error) ||
        !pl_plan_build(plan, &plan->own_flags, PL_FOR_TIMING, error))
        return false;
    pl_case *selected = plan->cases.items;
    m.cases = selected;
    m.case_count = plan->cases.count;
    memset(&plan->cases, 0, sizeof plan->cases);
    laid_out &= files;
    for (const pl_user_solver *s = plan->user_solvers.items;
         s && s < plan->user_solvers.items + plan->user_solvers.count; s++)
        laid_out &= s->language && s->language->build && !s->failure;
    bool ok = (files ? pl_check_common_puzzle(&m, error)
                     : pl_catalogues_read(sides, &m.catalogues, error)) &&
              (!laid_out || pl_lay_out_solutions(&m, error));
    for (size_t i = 0; i < m.case_count; i++) ok = ok && match_case(&m, &selected[i], error);
    ok = ok && pl_list_strangers(&m, error) && check_named(&m, error) &&
         (plan->cases.count > 0 || pl_fail_unmatched(error, filters));
    for (size_t i = 0; i < m.case_count; i++) free(selected[i].variants.items);
    free(selected);
    free(m.catalogues.solvers.items);
    free(m.catalogues.families.items);
    return ok;
}

bool pl_check_selection_early(const pl_settings *flags, pl_error *error) {
    /* An input may be a pipe, which can be read only once. */
    if (flags->of[PL_OPTION_INPUT].count > 0) return true;
    pl_plan plan = {0};
    bool ok = copy_flags(&(pl_pairer){.plan = &plan}, flags, false, error) &&
              pl_plan_build(&plan, &plan.own_flags, PL_FOR_TIMING, error);
    pl_plan_free(&plan);
    return ok;
}
