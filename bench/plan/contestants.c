#include "bench/plan/contestants.h"

typedef struct {
    pl_case *c;
    const pl_guests *guests;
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

/* The index of the first such contestant, or their count. PL_ISA_COUNT matches any set. */
static size_t find(const pl_case *c, const char *name, pl_isa isa) {
    size_t i = 0;
    while (i < c->contestant_count && (strcmp(c->contestants[i].name, name) != 0 ||
                                       (isa != PL_ISA_COUNT && c->contestants[i].isa != isa)))
        i++;
    return i;
}

/* The puzzle's own solvers and then its guests, by index. After the last, one without a solver. */
static pl_contestant candidate(const entry_form *form, size_t index) {
    const pl_generator *generator = form->c->recipe.generator;
    for (const pl_solver *solver = generator->puzzle->solvers; solver->name; solver++)
        if (index-- == 0) return (pl_contestant){.solver = solver};
    for (size_t i = 0; i < form->guests->count; i++) {
        const pl_guest *guest = &form->guests->items[i];
        if (guest->generator == generator && index-- == 0)
            return (pl_contestant){.solver = &guest->solver, .guest = guest};
    }
    return (pl_contestant){0};
}

static bool enter(const entry_form *form, pl_contestant contestant, size_t occurrence,
                  pl_error *error) {
    pl_case *c = form->c;
    const pl_solver *solver = contestant.solver;
    snprintf(contestant.name, sizeof contestant.name, "%s", solver->name);
    if (occurrence > 1)
        snprintf(contestant.name, sizeof contestant.name, "%s#%zu", solver->name, occurrence);
    for (size_t i = 0; i < form->isa_count; i++) {
        contestant.isa = pl_solver_isa(solver, form->isas[i]);
        if (find(c, contestant.name, contestant.isa) < c->contestant_count) continue;
        if (c->contestant_count == PL_MOST_CONTESTANTS)
            return pl_fail(error, PL_BAD_INPUT, "a case can hold at most %d solvers",
                           PL_MOST_CONTESTANTS);
        c->contestants[c->contestant_count++] = contestant;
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
static bool admits(const pl_words *words, const pl_contestant *contestant) {
    return pl_words_admit(words, contestant->solver->name) ||
           (!contestant->guest && pl_words_admit(words, pl_role_word(contestant->solver->role)));
}

/* In the order named, since the first named may become the baseline. A suite limits only the
 * built-in. */
static bool enter_named(const entry_form *form, const pl_words *named, const pl_words *allowed,
                        pl_error *error) {
    pl_contestant next;
    for (size_t i = 0; i < named->count; i++) {
        pl_words one = {&named->items[i], 1, 1};
        for (size_t j = 0; (next = candidate(form, j)).solver; j++) {
            if (!admits(&one, &next) || !(next.guest || admits(allowed, &next))) continue;
            named->items[i].used = true;
            if (!enter(form, next, occurrence_of(named, i), error)) return false;
        }
    }
    return true;
}

static bool enter_unnamed(const entry_form *form, bool built_in, bool guests, pl_error *error) {
    pl_contestant next;
    for (size_t i = 0; (next = candidate(form, i)).solver; i++)
        if ((next.guest ? guests : built_in && next.solver->role != PL_REFERENCE) &&
            !enter(form, next, 1, error))
            return false;
    return true;
}

static bool choose_baseline(const entry_form *form, const pl_words *asked, pl_error *error) {
    pl_case *c = form->c;
    const char *name = pl_solver_in_role(c->recipe.generator->puzzle, PL_BASELINE)->name;
    pl_contestant next;
    for (size_t i = 0; asked->count > 0 && (next = candidate(form, i)).solver; i++) {
        if (strcmp(next.solver->name, asked->items->text) != 0) continue;
        asked->items->used = true;
        if (!enter(form, next, 1, error)) return false;
        c->baseline = find(c, next.solver->name, PL_ISA_COUNT);
        c->baseline_was_named = true;
    }
    /* Perhaps by an earlier section that shares the case. */
    if (c->baseline_was_named) return true;
    c->baseline = find(c, name, PL_ISA_COUNT);
    if (c->baseline == c->contestant_count) c->baseline = 0;
    return true;
}

bool pl_enter_contestants(pl_case *c, const pl_selection *selection, bool checking,
                          pl_error *error) {
    entry_form form = {.c = c, .guests = selection->guests};
    const pl_words *isas = pl_chosen(selection, PL_OPTION_ISA);
    for (size_t i = 0; i < isas->count; i++) want_isas(&form, isas->items[i].text);
    if (isas->count == 0) want_isas(&form, checking ? "all" : pl_isa_name(pl_isa_best()));

    const pl_words *chosen = pl_chosen(selection, PL_OPTION_SOLVER);
    const pl_words *narrowing = pl_narrowing(selection, PL_OPTION_SOLVER);
    bool flags_name_some = selection->layers[PL_FLAGS]->of[PL_OPTION_SOLVER].count > 0;
    bool only_guests = checking && selection->guests->count > 0;
    return enter_named(&form, narrowing->count ? narrowing : chosen, chosen, error) &&
           enter_unnamed(&form, !flags_name_some && chosen->count == 0 && !only_guests,
                         !flags_name_some, error) &&
           (c->contestant_count == 0 ||
            choose_baseline(&form, pl_chosen(selection, PL_OPTION_BASELINE), error));
}
