#include "bench/plan/solvers.h"
#include "bench/system/text.h"

typedef struct {
    pl_case *c;
    const pl_user_solvers *user_solvers;
    pl_isa isas[PL_ISA_COUNT];
    size_t isa_count;
} entry_form;

static void want_isa(entry_form *form, pl_isa isa) {
    for (size_t i = 0; i < form->isa_count; i++)
        if (form->isas[i] == isa) return;
    form->isas[form->isa_count++] = isa;
}

static void want_isas(entry_form *form, const char *name) {
    for (pl_isa isa = 0; isa < PL_ISA_COUNT; isa++)
        if (pl_isa_available(isa) &&
            (strcmp(name, "all") == 0 || strcmp(name, pl_isa_name(isa)) == 0))
            want_isa(form, isa);
}

/* The index of the first such variant, or their count. PL_ISA_COUNT matches any set. */
static size_t find(const pl_case *c, const char *name, pl_isa isa) {
    size_t i = 0;
    while (i < c->variants.count && (strcmp(c->variants.items[i].name, name) != 0 ||
                                     (isa != PL_ISA_COUNT && c->variants.items[i].isa != isa)))
        i++;
    return i;
}

/* The puzzle's own solvers and then its user solvers, by index. After the last, one without a
 * solver. */
static pl_variant candidate(const entry_form *form, size_t index) {
    const pl_workload *w = form->c->instances->pool.workload;
    for (const pl_solver *solver = w->solvers; solver->name; solver++)
        if (index-- == 0) return (pl_variant){.solver = solver};
    for (size_t i = 0; i < form->user_solvers->count; i++) {
        const pl_user_solver *user_solver = &form->user_solvers->items[i];
        if (user_solver->workload == w && index-- == 0)
            return (pl_variant){.solver = &user_solver->solver, .user_solver = user_solver};
    }
    return (pl_variant){0};
}

static bool enter(const entry_form *form, pl_variant variant, size_t occurrence, pl_error *error) {
    pl_case *c = form->c;
    const pl_solver *solver = variant.solver;
    variant.name = occurrence > 1 ? pl_text("%s#%zu", solver->name, occurrence) : solver->name;
    for (size_t i = 0; i < form->isa_count; i++) {
        variant.isa = pl_solver_isa(solver, form->isas[i]);
        if (find(c, variant.name, variant.isa) < c->variants.count) continue;
        if (!pl_append(&c->variants, variant, error)) return false;
    }
    return true;
}

static size_t occurrence_of(const pl_words *words, size_t index) {
    size_t occurrence = 0;
    for (size_t i = 0; i <= index; i++)
        occurrence += strcmp(words->items[i].text, words->items[index].text) == 0;
    return occurrence;
}

/* By its name or, if it is built in, by its role. */
static bool admits(const pl_words *words, const pl_variant *variant) {
    for (size_t i = 0; variant->user_solver && i < words->count; i++)
        if (pl_is_called(variant->user_solver, words->items[i].text)) return true;
    return pl_words_admit(words, variant->solver->name) ||
           (!variant->user_solver && pl_words_admit(words, pl_role_word(variant->solver->role)));
}

/* In the order named, since the first named may become the baseline. A suite limits only the
 * built-in. */
static bool enter_named(const entry_form *form, const pl_words *named, const pl_words *allowed,
                        pl_error *error) {
    pl_variant next;
    for (size_t i = 0; i < named->count; i++) {
        pl_words one = {&named->items[i], 1, 1};
        for (size_t j = 0; (next = candidate(form, j)).solver; j++) {
            if (!admits(&one, &next) || !(next.user_solver || admits(allowed, &next))) continue;
            named->items[i].used = true;
            if (!enter(form, next, occurrence_of(named, i), error)) return false;
        }
    }
    return true;
}

static bool enter_unnamed(const entry_form *form, bool built_in, bool user_solvers,
                          pl_error *error) {
    pl_variant next;
    for (size_t i = 0; (next = candidate(form, i)).solver; i++)
        if ((next.user_solver ? user_solvers : built_in && next.solver->role != PL_REFERENCE) &&
            !enter(form, next, 1, error))
            return false;
    return true;
}

static bool choose_baseline(const entry_form *form, const pl_words *asked, pl_error *error) {
    pl_case *c = form->c;
    const pl_generator *generator = c->instances->pool.workload->generator;
    const char *name = !generator ? "" : pl_solver_in_role(generator->puzzle, PL_BASELINE)->name;
    pl_variant next;
    for (size_t i = 0; asked->count > 0 && (next = candidate(form, i)).solver; i++) {
        if (strcmp(next.solver->name, asked->items->text) != 0) continue;
        asked->items->used = true;
        if (!enter(form, next, 1, error)) return false;
        c->baseline = find(c, next.solver->name, PL_ISA_COUNT);
        c->baseline_was_named = true;
    }
    c->baseline_gives_way = !generator && !c->baseline_was_named;
    /* Perhaps by an earlier section that shares the case. */
    if (c->baseline_was_named) return true;
    c->baseline = find(c, name, PL_ISA_COUNT);
    if (c->baseline < c->variants.count) return true;
    for (c->baseline = 0; c->baseline + 1 < c->variants.count; c->baseline++) {
        const pl_user_solver *first = c->variants.items[c->baseline].user_solver;
        if (!first || !first->failure) break;
    }
    return true;
}

bool pl_enter_solvers(pl_case *c, const pl_selection *selection, bool checking, pl_error *error) {
    entry_form form = {.c = c, .user_solvers = selection->user_solvers};
    const pl_words *isas = pl_chosen(selection, PL_OPTION_ISA);
    for (size_t i = 0; i < isas->count; i++) want_isas(&form, isas->items[i].text);
    if (isas->count == 0) want_isas(&form, checking ? "all" : pl_isa_name(pl_isa_best()));

    const pl_words *chosen = pl_chosen(selection, PL_OPTION_SOLVER);
    const pl_words *narrowing = pl_narrowing(selection, PL_OPTION_SOLVER);
    if (pl_same_text(pl_last_text(pl_chosen(selection, PL_OPTION_METRIC)), "instructions"))
        for (size_t i = 0; i < form.isa_count; i++) form.isas[i] = pl_countable_isa(form.isas[i]);
    bool flags_name_some = selection->layers[PL_FLAGS]->of[PL_OPTION_SOLVER].count > 0;
    bool only_user_solvers = checking && pl_any_solves_a_puzzle(selection->user_solvers);
    return enter_named(&form, narrowing->count ? narrowing : chosen, chosen, error) &&
           enter_unnamed(&form, !flags_name_some && chosen->count == 0 && !only_user_solvers,
                         !flags_name_some, error) &&
           (c->variants.count == 0 ||
            choose_baseline(&form, pl_chosen(selection, PL_OPTION_BASELINE), error));
}
