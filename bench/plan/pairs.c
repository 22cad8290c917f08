#include "bench/plan/pairs.h"

#include "bench/plan/catalogue.h"

typedef struct {
    const pl_side *sides;
    const pl_words *filters, *named; /* the second by --solver */
    pl_plan *plan;
    const pl_case *cases; /* as they were selected, with all their solvers */
    size_t case_count;
    const pl_layout **layouts; /* for each user solver that is laid out; or NULL */
    pl_catalogues catalogues;
} pairer;

bool pl_move_to_side(pl_variant *variant, const pl_side *side, pl_arena *arena, pl_error *error) {
    /* It may be one that only a side's catalogue has. */
    pl_solver *kept = pl_arena_take(arena, malloc(sizeof *kept));
    pl_layout *layouts = pl_arena_take(arena, calloc(PL_LAYOUTS, sizeof *layouts));
    if (!kept || !layouts) return pl_fail_memory(error);
    *kept = (pl_solver){.name = variant->name, .role = variant->solver->role};
    for (size_t i = 0; i < PL_LAYOUTS; i++)
        layouts[i] = (pl_layout){variant->user_solver, side->programs[i]};
    variant->solver = kept;
    variant->revision = side->kind == PL_REVISION ? &side->revision : NULL;
    variant->program = pl_side_is_user_solver(side) ? NULL : side->programs[0];
    variant->layouts = side->layouts == PL_LAYOUTS ? layouts : NULL;
    return true;
}

/* A side that lacks the solver has none in `of`. Both rows get one name. */
static bool add_pair(pairer *m, const pl_case *c, const char *name, const char *solver,
                     const pl_variant of[PL_SIDES], const char *unmeasured, pl_error *error) {
    if (!(of[PL_BASE].solver || of[PL_NEW].solver) || !pl_passes_filters(m->filters, name))
        return true;
    pl_arena *arena = &m->plan->arena;
    pl_case pair = *c;
    pair.pair = pair.title = pl_arena_print(arena, "%s", name);
    pair.baseline = 0;
    memset(&pair.variants, 0, sizeof pair.variants);
    bool ok = pl_append(&m->plan->cases, pair, error);
    for (int side = 0; ok && side < PL_SIDES; side++) {

        pl_variant variant = of[side];
        if (!variant.solver) continue;

        variant.name = pl_arena_print(arena, "%s", solver);
        if (!pl_move_to_side(&variant, &m->sides[side], arena, error)) return false;
        variant.side = side;
        variant.unmeasured = unmeasured ? unmeasured : of[PL_NEW].solver ? NULL : PL_ONLY_IN_BASE;
        if (m->layouts)
            variant.layouts = m->layouts[variant.user_solver - m->plan->user_solvers.items];
        ok = pl_append(&m->plan->cases.items[m->plan->cases.count - 1].variants, variant, error);
    }
    return ok && (!arena->out_of_memory || pl_fail_memory(error));
}

/* Two files, or a problem's sources at two revisions. */

static bool is_of_side(const pairer *m, const pl_variant *variant, int side) {
    const pl_words *files =
        &m->plan->own_flags
             .of[m->sides[side].kind == PL_SOLUTION ? PL_OPTION_SOURCE : PL_OPTION_PLUGIN];
    return variant->user_solver &&
           (m->plan->revisions.count
                ? variant->user_solver->revision == (size_t)side
                : variant->user_solver->source ==
                      files->items[side == PL_NEW ? files->count - 1 : 0].text);
}

static size_t count_of_side(const pairer *m, const pl_case *c, int side) {
    size_t count = 0;
    for (size_t i = 0; i < c->variants.count; i++)
        count += is_of_side(m, &c->variants.items[i], side);
    return count;
}

/* Two files' own names differ, and the functions that they define do not. */
static bool are_partners(const pairer *m, const pl_user_solver *a, const pl_user_solver *b) {
    const char *dots[] = {strrchr(a->entry, '.'), strrchr(b->entry, '.')};
    if (m->plan->revisions.count) return strcmp(a->own_name, b->own_name) == 0;
    return dots[0] && dots[1]
               ? strcmp(a->entry, b->entry) == 0
               : strcmp(dots[0] ? dots[0] + 1 : a->entry, dots[1] ? dots[1] + 1 : b->entry) == 0;
}

static const pl_variant *partner_of(const pairer *m, const pl_case *c, int side,
                                    const pl_user_solver *own) {
    bool alone = count_of_side(m, c, PL_BASE) == 1 && count_of_side(m, c, PL_NEW) == 1;
    for (const pl_variant *v = c->variants.items; v < c->variants.items + c->variants.count; v++)
        if (is_of_side(m, v, !side) &&
            (alone || ((!own->cflags || !v->user_solver->cflags ||
                        strcmp(own->cflags, v->user_solver->cflags) == 0) &&
                       are_partners(m, own, v->user_solver))))
            return v;
    return NULL;
}

static bool match_user_solvers(pairer *m, const pl_case *c, pl_error *error) {
    for (int side = PL_SIDES; side-- > 0;) {
        for (const pl_variant *own = c->variants.items; own < c->variants.items + c->variants.count;
             own++) {
            if (!is_of_side(m, own, side)) continue;
            const pl_variant *partner = partner_of(m, c, side, own->user_solver);
            const char *name = own->user_solver->own_name;
            if ((partner && side == PL_BASE) || !pl_words_admit(m->named, name)) continue;
            pl_words_use(m->named, name);
            pl_variant of[PL_SIDES] = {0};
            of[side] = *own;
            if (partner) of[!side] = *partner;
            if (!add_pair(m, c, pl_name_benchmark(c, name, "").text, name, of, NULL, error))
                return false;
        }
    }
    return true;
}

/* Two builds. The plan knows this build's solvers only, so --solver is applied here. */

/* Marks the words that choose it. */
static bool is_chosen(const pl_words *named, const pl_solver *solver, bool built_in) {
    const char *role = built_in ? pl_role_word(solver->role) : solver->name;
    pl_words_use(named, solver->name);
    pl_words_use(named, role);
    return pl_words_admit(named, solver->name) || pl_words_admit(named, role);
}

/* The ways in which the plan enters a solver, or would if it knew it. */
static size_t entries_for(const pairer *m, const pl_case *c, const pl_solver *solver,
                          pl_variant entries[PL_ISA_COUNT]) {
    const pl_solver *own = pl_solver_named(c->instances->recipe.generator->puzzle, solver->name);
    size_t count = 0;
    for (size_t i = 0; i < c->variants.count && count < PL_ISA_COUNT; i++)
        if (strcmp(c->variants.items[i].name, solver->name) == 0)
            entries[count++] = c->variants.items[i];
    if (count == 0 && (solver->role == PL_REFERENCE ? m->named->count > 0 : !own))
        entries[count++] = (pl_variant){.solver = solver};
    /* A side may have vector code where this build has none. */
    if (count == 1 && m->plan->own_flags.of[PL_OPTION_ISA].count == 0 &&
        (!own || pl_solver_isa(own, pl_isa_best()) == PL_ISA_PORTABLE))
        entries->isa = pl_isa_best();
    return count;
}

typedef struct {
    bool asked, in[PL_SIDES], changed;
} presence;

static bool match_solver(pairer *m, const pl_case *c, presence *p, const pl_listed *listed,
                         pl_error *error) {
    pl_variant entries[PL_ISA_COUNT];
    size_t count = entries_for(m, c, &listed->solver, entries);
    for (size_t i = 0; i < count; i++) {
        pl_benchmark_name name =
            pl_name_benchmark(c, listed->name, count > 1 ? pl_isa_name(entries[i].isa) : "");
        if (!pl_passes_filters(m->filters, name.text)) continue;
        if (!p->asked && !pl_ask_for_case(m->sides, c->instances, p->in, &p->changed, error))
            return false;
        p->asked = true;
        pl_variant of[PL_SIDES] = {0};
        for (int side = 0; side < PL_SIDES; side++) {
            if (listed->in[side] && p->in[side]) of[side] = entries[i];
            of[side].isa = pl_isa_on_side(listed, side, of[side].isa);
        }
        of[PL_NEW].other_workload = p->changed && of[PL_BASE].solver;
        if (!add_pair(m, c, name.text, listed->name, of,
                      of[PL_NEW].other_workload ? "the sides make different instances" : NULL,
                      error))
            return false;
    }
    return true;
}

static bool match_builds(pairer *m, const pl_case *c, pl_error *error) {
    presence p = {0};
    for (size_t i = 0; i < m->catalogues.solvers.count; i++) {
        const pl_listed *listed = &m->catalogues.solvers.items[i];
        if (strcmp(listed->puzzle, c->puzzle) != 0 || !is_chosen(m->named, &listed->solver, true))
            continue;
        if (!match_solver(m, c, &p, listed, error)) return false;
    }
    for (size_t i = 0; i < c->variants.count; i++) {
        const pl_variant *entered = &c->variants.items[i];
        if (!entered->user_solver || !is_chosen(m->named, entered->solver, false)) continue;
        pl_listed own = {.in = {true, true}, .solver = *entered->solver};
        snprintf(own.name, sizeof own.name, "%s", entered->solver->name);
        if (!match_solver(m, c, &p, &own, error)) return false;
    }
    return true;
}

static bool has_family(const pl_generator *generator, const char *name) {
    for (const pl_family *family = generator->families; family->name; family++)
        if (strcmp(family->name, name) == 0) return true;
    return false;
}

/* Puzzles and families that the selection would take in, if this build had them. */
static bool list_strangers(pairer *m, pl_error *error) {
    static const pl_solver unknown = {0};
    const pl_words *families = &m->plan->own_flags.of[PL_OPTION_FAMILY];
    if (m->plan->own_flags.of[PL_OPTION_INPUT].count > 0) return true;
    for (size_t i = 0; i < m->catalogues.families.count; i++) {
        const pl_listed *listed = &m->catalogues.families.items[i];
        pl_error unreported;
        const pl_generator *generator = pl_generator_named(listed->puzzle, &unreported);
        if (!pl_words_admit(&m->plan->own_flags.of[PL_OPTION_PUZZLE], listed->puzzle) ||
            !pl_words_admit(families, listed->name) ||
            (generator && (families->count == 0 || has_family(generator, listed->name))))
            continue;
        pl_arena *arena = &m->plan->arena;
        pl_case c = {.engine = m->cases->engine,
                     .puzzle = pl_arena_print(arena, "%s", listed->puzzle),
                     .family = pl_arena_print(arena, "%s", listed->name),
                     .size = "",
                     .params = "",
                     .seed = ""};
        pl_variant of[PL_SIDES] = {0};
        for (int side = 0; side < PL_SIDES; side++)
            of[side].solver = listed->in[side] ? &unknown : NULL;
        if (!add_pair(m, &c, pl_name_benchmark(&c, "", "").text, "all", of,
                      "the puzzlelab that runs this gate lacks it, so it is not measured", error))
            return false;
    }
    return true;
}

static bool check_named(const pairer *m, pl_error *error) {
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

static bool copy_flags(pairer *m, const pl_settings *flags, bool user_solvers, pl_error *error) {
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

static bool check_common_puzzle(const pairer *m, pl_error *error) {
    for (size_t i = 0; i < m->case_count; i++)
        if (count_of_side(m, &m->cases[i], PL_BASE) && count_of_side(m, &m->cases[i], PL_NEW))
            return true;
    return pl_fail(error, PL_BAD_INPUT, "%.500s and %.500s solve different puzzles",
                   m->sides[PL_BASE].given, m->sides[PL_NEW].given);
}

static bool lay_out(pairer *m, pl_error *error) {
    const pl_user_solvers *solvers = &m->plan->user_solvers;
    pl_arena *arena = &m->plan->arena;
    m->layouts = pl_arena_take(arena, calloc(solvers->count, sizeof(pl_layout *)));
    for (size_t i = 0; i < solvers->count; i++) {
        pl_user_solver *builds = pl_arena_take(arena, calloc(PL_LAYOUTS, sizeof *builds));
        pl_layout *layouts = pl_arena_take(arena, calloc(PL_LAYOUTS, sizeof *layouts));
        if (!m->layouts || !builds || !layouts) return pl_fail_memory(error);
        if (!pl_user_solver_lay_out(&solvers->items[i], builds, arena, error)) return false;
        for (size_t j = 0; j < PL_LAYOUTS; j++) layouts[j].user_solver = &builds[j];
        m->layouts[i] = layouts;
    }
    return true;
}

/* A case's budget is shared among its pairs. */
static bool match_case(pairer *m, const pl_case *c, pl_error *error) {
    size_t first = m->plan->cases.count;
    bool ok =
        (pl_side_is_user_solver(m->sides) || m->plan->revisions.count ? match_user_solvers
                                                                      : match_builds)(m, c, error);
    for (size_t i = first; i < m->plan->cases.count; i++)
        m->plan->cases.items[i].budget_seconds /= (double)(m->plan->cases.count - first);
    return ok;
}

bool pl_plan_pairs(pl_plan *plan, const pl_side sides[PL_SIDES], const pl_settings *flags,
                   const pl_words *filters, bool laid_out, pl_error *error) {
    pairer m = {sides, filters, &flags->of[PL_OPTION_SOLVER], plan, .cases = NULL};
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
    bool ok = (files ? check_common_puzzle(&m, error)
                     : pl_catalogues_read(sides, &m.catalogues, error)) &&
              (!laid_out || lay_out(&m, error));
    for (size_t i = 0; i < m.case_count; i++) ok = ok && match_case(&m, &selected[i], error);
    ok = ok && list_strangers(&m, error) && check_named(&m, error) &&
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
    bool ok = copy_flags(&(pairer){.plan = &plan}, flags, false, error) &&
              pl_plan_build(&plan, &plan.own_flags, PL_FOR_TIMING, error);
    pl_plan_free(&plan);
    return ok;
}
