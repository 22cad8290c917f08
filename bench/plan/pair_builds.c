/* Pairs the solvers of two builds. The plan knows this build's solvers only, so --solver is applied
 * here. */
#include "bench/plan/pairer.h"

/* Marks the words that choose it. */
static bool is_chosen(const pl_words *named, const pl_solver *solver, bool built_in) {
    const char *role = built_in ? pl_role_word(solver->role) : solver->name;
    pl_words_use(named, solver->name);
    pl_words_use(named, role);
    return pl_words_admit(named, solver->name) || pl_words_admit(named, role);
}

/* The ways in which the plan enters a solver, or would if it knew it. */
static size_t entries_for(const pl_pairer *m, const pl_case *c, const pl_solver *solver,
                          pl_variant entries[PL_ISA_COUNT]) {
    const pl_solver *own =
        pl_solver_named(c->instances->pool.workload->generator->puzzle, solver->name);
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

static bool match_solver(pl_pairer *m, const pl_case *c, presence *p, const pl_listed *listed,
                         pl_error *error) {
    pl_variant entries[PL_ISA_COUNT];
    size_t count = entries_for(m, c, &listed->solver, entries);
    for (size_t i = 0; i < count; i++) {
        const char *name =
            pl_name_benchmark(c, listed->name, count > 1 ? pl_isa_name(entries[i].isa) : "");
        if (!pl_passes_filters(m->filters, name)) continue;
        if (!p->asked && !pl_ask_for_case(m->sides, c->instances, p->in, &p->changed, error))
            return false;
        p->asked = true;
        pl_variant of[PL_SIDES] = {0};
        for (int side = 0; side < PL_SIDES; side++) {
            if (listed->in[side] && p->in[side]) of[side] = entries[i];
            of[side].isa = pl_isa_on_side(listed, side, of[side].isa);
        }
        of[PL_NEW].other_workload = p->changed && of[PL_BASE].solver;
        if (!pl_add_pair(m, c, name, listed->name, of,
                         of[PL_NEW].other_workload ? PL_OTHER_INSTANCES : PL_NO_REASON, error))
            return false;
    }
    return true;
}

bool pl_pair_builds(pl_pairer *m, const pl_case *c, pl_error *error) {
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
        pl_listed own = {
            .name = entered->solver->name, .in = {true, true}, .solver = *entered->solver};

        if (!match_solver(m, c, &p, &own, error)) return false;
    }
    return true;
}

static bool has_family(const pl_generator *generator, const char *name) {
    for (const pl_family *family = generator->families; family->name; family++)
        if (strcmp(family->name, name) == 0) return true;
    return false;
}

bool pl_list_strangers(pl_pairer *m, pl_error *error) {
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
        pl_case c = {.engine = m->cases->engine,
                     .puzzle = listed->puzzle,
                     .family = listed->name,
                     .size = "",
                     .params = "",
                     .seed = ""};
        pl_variant of[PL_SIDES] = {0};
        for (int side = 0; side < PL_SIDES; side++)
            of[side].solver = listed->in[side] ? &unknown : NULL;
        if (!pl_add_pair(m, &c, pl_name_benchmark(&c, "", ""), "all", of, PL_UNKNOWN_HERE, error))
            return false;
    }
    return true;
}
