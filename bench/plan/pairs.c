#include "bench/plan/pairs.h"

#include <inttypes.h>

static bool add_match(pl_matches *m, const char *name, pl_match match, bool changed,
                      pl_error *error) {
    bool in_base = match.of[PL_BASE].solver, in_new = match.of[PL_NEW].solver;
    if (!(in_base || in_new) || !pl_comparison_wants(m->comparison, name)) return true;
    pl_pair *row = pl_comparison_add(m->comparison, name, in_base, in_new, error);
    if (!row) return false;
    if (in_base && in_new && changed) {
        row->verdict = PL_CHANGED;
        pl_pair_note(row, "the sides make different instances, so it is not rated");
    }
    if (!match.c)
        pl_pair_note(row, "the puzzlelab that runs this gate lacks it, so it is not measured");
    return pl_append(&m->matches, match, error);
}

static pl_benchmark_name name_in(const pl_case *c, const char *solver, const char *isa) {
    char seed[24] = "";
    if (c->recipe.family) snprintf(seed, sizeof seed, "%" PRIu64, c->recipe.seed);
    return pl_name_benchmark(c->recipe.generator->puzzle->name, c->origin, c->recipe.size,
                             c->parameters, seed, solver, isa);
}

/* Two files. */

typedef struct {
    const pl_variant *items[PL_MOST_VARIANTS + 1]; /* ends at NULL */
    size_t count;
} team;

static team team_of(const pl_matches *m, const pl_case *c, int side) {
    const pl_side *sides = m->sides;
    const pl_words *files =
        &m->flags.of[sides[side].kind == PL_SOLUTION ? PL_OPTION_SOURCE : PL_OPTION_PLUGIN];
    const char *file = files->items[side == PL_NEW ? files->count - 1 : 0].text;
    team t = {0};
    for (size_t i = 0; i < c->variant_count; i++)
        if (c->variants[i].user_solver && c->variants[i].user_solver->file == file)
            t.items[t.count++] = &c->variants[i];
    return t;
}

/* Names count only where a plug-in has several solvers for one puzzle. */
static const pl_variant *partner_of(const team teams[PL_SIDES], int side, const pl_variant *own) {
    const team *others = &teams[!side];
    for (size_t i = 0; others->items[i]; i++)
        if ((others->count == 1 && teams[side].count == 1) ||
            strcmp(others->items[i]->user_solver->entry, own->user_solver->entry) == 0)
            return others->items[i];
    return NULL;
}

static bool match_user_solvers(pl_matches *m, pl_case *c, pl_error *error) {
    const team teams[PL_SIDES] = {team_of(m, c, PL_BASE), team_of(m, c, PL_NEW)};
    for (int side = PL_SIDES; side-- > 0;) {
        for (size_t i = 0; teams[side].items[i]; i++) {
            const pl_variant *own = teams[side].items[i], *partner = partner_of(teams, side, own);
            char name[PL_NAME_BYTES];
            snprintf(name, sizeof name, "%.*s", own->user_solver->own_length,
                     own->user_solver->name);
            if ((partner && side == PL_BASE) || !pl_words_admit(m->named, name)) continue;
            pl_words_use(m->named, name);
            pl_match match = {.c = c};
            match.of[side] = *own;
            if (partner) match.of[!side] = *partner;
            if (!add_match(m, name_in(c, name, "").text, match, false, error)) return false;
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
static size_t entries_for(const pl_matches *m, const pl_case *c, const pl_solver *solver,
                          pl_variant entries[PL_MOST_VARIANTS]) {
    const pl_solver *own = pl_solver_named(c->recipe.generator->puzzle, solver->name);
    size_t count = 0;
    for (size_t i = 0; i < c->variant_count; i++)
        if (strcmp(c->variants[i].name, solver->name) == 0) entries[count++] = c->variants[i];
    if (count == 0 && (solver->role == PL_REFERENCE ? m->named->count > 0 : !own)) {
        entries[count] = (pl_variant){.solver = solver};
        snprintf(entries[count++].name, sizeof entries->name, "%s", solver->name);
    }
    /* A side may have vector code where this build has none. */
    if (count == 1 && m->flags.of[PL_OPTION_ISA].count == 0 &&
        (!own || pl_solver_isa(own, pl_isa_best()) == PL_ISA_PORTABLE))
        entries->isa = pl_isa_best();
    return count;
}

typedef struct {
    bool asked, in[PL_SIDES], changed;
} presence;

static bool match_solver(pl_matches *m, pl_case *c, presence *p, const pl_listed *listed,
                         pl_error *error) {
    pl_variant entries[PL_MOST_VARIANTS];
    size_t count = entries_for(m, c, &listed->solver, entries);
    for (size_t i = 0; i < count; i++) {
        pl_benchmark_name name =
            name_in(c, listed->name, count > 1 ? pl_isa_name(entries[i].isa) : "");
        if (!pl_comparison_wants(m->comparison, name.text)) continue;
        if (!p->asked && !pl_ask_for_case(m->sides, c, p->in, &p->changed, error)) return false;
        p->asked = true;
        pl_match match = {.c = c};
        for (int side = 0; side < PL_SIDES; side++)
            if (listed->in[side] && p->in[side]) match.of[side] = entries[i];
        if (!add_match(m, name.text, match, p->changed, error)) return false;
    }
    return true;
}

static bool match_builds(pl_matches *m, pl_case *c, pl_error *error) {
    presence p = {0};
    for (size_t i = 0; i < m->catalogues.solvers.count; i++) {
        const pl_listed *listed = &m->catalogues.solvers.items[i];
        if (strcmp(listed->puzzle, c->recipe.generator->puzzle->name) != 0 ||
            !is_chosen(m->named, &listed->solver, true))
            continue;
        if (!match_solver(m, c, &p, listed, error)) return false;
    }
    for (size_t i = 0; i < c->variant_count; i++) {
        const pl_variant *entered = &c->variants[i];
        if (!entered->user_solver || !is_chosen(m->named, entered->solver, false)) continue;
        pl_listed user_solver = {.in = {true, true}, .solver = *entered->solver};
        snprintf(user_solver.name, sizeof user_solver.name, "%s", entered->solver->name);
        if (!match_solver(m, c, &p, &user_solver, error)) return false;
    }
    return true;
}

static bool has_family(const pl_generator *generator, const char *name) {
    for (const pl_family *family = generator->families; family->name; family++)
        if (strcmp(family->name, name) == 0) return true;
    return false;
}

/* Puzzles and families that the selection would take in, if this build had them. */
static bool list_strangers(pl_matches *m, pl_error *error) {
    static const pl_solver unknown = {0};
    const pl_words *families = &m->flags.of[PL_OPTION_FAMILY];
    if (m->flags.of[PL_OPTION_INPUT].count > 0) return true;
    for (size_t i = 0; i < m->catalogues.families.count; i++) {
        const pl_listed *listed = &m->catalogues.families.items[i];
        pl_error unreported;
        const pl_generator *generator = pl_generator_named(listed->puzzle, &unreported);
        if (!pl_words_admit(&m->flags.of[PL_OPTION_PUZZLE], listed->puzzle) ||
            !pl_words_admit(families, listed->name) ||
            (generator && (families->count == 0 || has_family(generator, listed->name))))
            continue;
        char name[2 * PL_NAME_BYTES];
        snprintf(name, sizeof name, "%s/%s", listed->puzzle, listed->name);
        pl_match match = {0};
        for (int side = 0; side < PL_SIDES; side++)
            match.of[side].solver = listed->in[side] ? &unknown : NULL;
        if (!add_match(m, name, match, false, error)) return false;
    }
    return true;
}

static bool check_named(const pl_matches *m, pl_error *error) {
    const pl_words *named = m->named;
    pl_names valid = {0};
    for (size_t i = 0; i < m->catalogues.solvers.count; i++)
        pl_names_add(&valid, m->catalogues.solvers.items[i].name);
    for (size_t i = 0; i < m->plan.user_solvers.count; i++)
        pl_names_add(&valid, m->plan.user_solvers.items[i].name);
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

static bool copy_flags(pl_matches *m, const pl_settings *flags, bool user_solvers,
                       pl_error *error) {
    for (pl_option option = 0; option < PL_OPTIONS; option++)
        for (size_t i = 0; option != PL_OPTION_SOLVER && i < flags->of[option].count; i++)
            if (!pl_settings_add(&m->flags, option, flags->of[option].items[i].text, NULL, 0,
                                 error))
                return false;
    if (user_solvers && flags->of[PL_OPTION_SOURCE].count + flags->of[PL_OPTION_PLUGIN].count > 0)
        return pl_fail(error, PL_BAD_INPUT,
                       "two files are paired only with each other, so --source and --plugin cannot "
                       "go with them");
    for (int side = 0; user_solvers && side < PL_SIDES; side++)
        if (!pl_settings_add(
                &m->flags, m->sides[side].kind == PL_SOLUTION ? PL_OPTION_SOURCE : PL_OPTION_PLUGIN,
                m->sides[side].given, NULL, 0, error))
            return false;
    return true;
}

static bool check_common_puzzle(const pl_matches *m, pl_error *error) {
    for (size_t i = 0; i < m->plan.cases.count; i++)
        if (team_of(m, &m->plan.cases.items[i], PL_BASE).count &&
            team_of(m, &m->plan.cases.items[i], PL_NEW).count)
            return true;
    return pl_fail(error, PL_BAD_INPUT, "%.500s and %.500s solve different puzzles",
                   m->sides[PL_BASE].given, m->sides[PL_NEW].given);
}

bool pl_matches_find(pl_matches *m, const pl_settings *flags, pl_error *error) {
    bool user_solvers = pl_side_is_user_solver(&m->sides[PL_BASE]);
    m->named = &flags->of[PL_OPTION_SOLVER];
    bool ok = copy_flags(m, flags, user_solvers, error) &&
              pl_plan_build(&m->plan, &m->flags, PL_FOR_TIMING, error) &&
              (user_solvers ? check_common_puzzle(m, error)
                            : pl_catalogues_read(m->sides, &m->catalogues, error));
    for (size_t i = 0; ok && i < m->plan.cases.count; i++)
        ok = (user_solvers ? match_user_solvers : match_builds)(m, &m->plan.cases.items[i], error);
    return ok && list_strangers(m, error) && check_named(m, error);
}

bool pl_check_selection_early(const pl_settings *flags, pl_error *error) {
    /* An input may be a pipe, which can be read only once. */
    if (flags->of[PL_OPTION_INPUT].count > 0) return true;
    pl_matches m = {0};
    bool ok = copy_flags(&m, flags, false, error) &&
              pl_plan_build(&m.plan, &m.flags, PL_FOR_TIMING, error);
    pl_matches_free(&m);
    return ok;
}

void pl_matches_free(pl_matches *m) {
    pl_plan_free(&m->plan);
    pl_settings_free(&m->flags);
    free(m->catalogues.solvers.items);
    free(m->catalogues.families.items);
    free(m->matches.items);
}
