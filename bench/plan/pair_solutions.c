/* Pairs the solutions of two files, or of a problem's sources at two revisions. */
#include "bench/plan/pairer.h"

static bool is_of_side(const pl_pairer *m, const pl_variant *variant, int side) {
    const pl_words *files =
        &m->plan->own_flags
             .of[m->sides[side].kind == PL_SOLUTION ? PL_OPTION_SOURCE : PL_OPTION_PLUGIN];
    return variant->user_solver &&
           (m->plan->revisions.count
                ? variant->user_solver->revision == (size_t)side
                : variant->user_solver->source ==
                      files->items[side == PL_NEW ? files->count - 1 : 0].text);
}

static size_t count_of_side(const pl_pairer *m, const pl_case *c, int side) {
    size_t count = 0;
    for (size_t i = 0; i < c->variants.count; i++)
        count += is_of_side(m, &c->variants.items[i], side);
    return count;
}

/* Two files' own names differ, and the functions that they define do not. */
static bool are_partners(const pl_pairer *m, const pl_user_solver *a, const pl_user_solver *b) {
    const char *dots[] = {strrchr(a->function, '.'), strrchr(b->function, '.')};
    if (m->plan->revisions.count) return strcmp(a->own_name, b->own_name) == 0;
    return dots[0] && dots[1] ? strcmp(a->function, b->function) == 0
                              : strcmp(dots[0] ? dots[0] + 1 : a->function,
                                       dots[1] ? dots[1] + 1 : b->function) == 0;
}

static const pl_variant *partner_of(const pl_pairer *m, const pl_case *c, int side,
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

bool pl_pair_solutions(pl_pairer *m, const pl_case *c, pl_error *error) {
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
            if (!pl_add_pair(m, c, pl_name_benchmark(c, name, ""), name, of, PL_NO_REASON, error))
                return false;
        }
    }
    return true;
}

bool pl_check_common_puzzle(const pl_pairer *m, pl_error *error) {
    for (size_t i = 0; i < m->case_count; i++)
        if (count_of_side(m, &m->cases[i], PL_BASE) && count_of_side(m, &m->cases[i], PL_NEW))
            return true;
    return pl_fail(error, PL_BAD_INPUT, "%s and %s solve different puzzles",
                   m->sides[PL_BASE].given, m->sides[PL_NEW].given);
}

bool pl_lay_out_solutions(pl_pairer *m, pl_error *error) {
    const pl_user_solvers *solvers = &m->plan->user_solvers;
    m->layouts = pl_keep_zeros(solvers->count, sizeof(pl_layout *));
    for (size_t i = 0; i < solvers->count; i++) {
        pl_user_solver *builds = pl_keep_zeros(PL_LAYOUTS, sizeof *builds);
        pl_layout *layouts = pl_keep_zeros(PL_LAYOUTS, sizeof *layouts);

        if (!pl_user_solver_lay_out(&solvers->items[i], builds, error)) return false;
        for (size_t j = 0; j < PL_LAYOUTS; j++) layouts[j].user_solver = &builds[j];
        m->layouts[i] = layouts;
    }
    return true;
}
