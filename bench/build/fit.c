#include "bench/build/fit.h"

#include "generators/problem/json.h"

typedef struct {
    const pl_prototype *p;
    pl_passings usual;
    const char *values[PL_MOST_ARGUMENTS];
    size_t count;
    pl_passing *fitted;
} fitting;

/* What a parameter is if the instance does not give it, though it usually would. */
static bool can_do_without(const fitting *f, size_t slot, pl_passing *passing) {
    const unsigned *types = f->p->types;
    if (!f->p->takes_pointers || slot < 2 || !pl_has_whole_items(types[slot])) return false;
    pl_passing before = f->fitted[slot - 1];
    if (pl_depth_of(types[slot]) == 1) {
        *passing = (pl_passing){PL_THE_ROW_LENGTHS, before.of};
        return before.what == PL_A_LENGTH && before.of > 0 && pl_depth_of(types[before.of]) > 1;
    }
    *passing = (pl_passing){PL_A_LENGTH, (uint8_t)(slot - 1)};
    bool follows_a_list = before.what == PL_A_VALUE && pl_depth_of(types[slot - 1]) > 0;
    return follows_a_list && pl_depth_of(types[slot]) == 0;
}

static bool fit_from(fitting *f, size_t slot, size_t value);

static bool fit_as(fitting *f, size_t slot, size_t value, pl_passing passing) {
    bool takes_one = passing.what == PL_A_VALUE;
    if (takes_one && value == f->count) return false;
    f->fitted[slot] = passing;
    return fit_from(f, slot + 1, value + takes_one);
}

/* Each parameter is first tried as what it usually is, until the instance's values are used up. */
static bool fit_from(fitting *f, size_t slot, size_t value) {
    if (!pl_has_slot(f->p, slot)) return value == f->count;
    pl_passing usual = f->usual.slots[slot], given = {PL_A_VALUE, (uint8_t)value};
    if (usual.what == PL_A_VALUE)
        return fit_as(f, slot, value, given) ||
               (can_do_without(f, slot, &usual) && fit_as(f, slot, value, usual));
    if (fit_as(f, slot, value, usual)) return true;
    bool suits = value < f->count &&
                 pl_json_is_sequence(f->values[value]) == (pl_nesting_of(f->p->types[slot]) > 0);
    return suits && pl_may_be_given(f->p, &f->usual, slot) && fit_as(f, slot, value, given);
}

const char *pl_fit_instance(const pl_prototype *p, const char *instance, pl_passings *passings) {
    fitting f = {p, pl_usual_passings(p), .fitted = passings->slots};
    PL_FOR_EACH_ITEM(value, instance) {
        if (f.count < PL_MOST_ARGUMENTS) f.values[f.count++] = value;
    }
    /* The rest go to parameters that have defaults. */
    if (f.count > p->declared.count && f.count <= p->declared.passable) f.count = p->declared.count;
    if (fit_from(&f, 1, 0)) return NULL;
    if (!p->takes_pointers)
        return pl_text("it takes %zu arguments, not %zu", p->declared.count, f.count);
    return pl_text("its %zu parameters do not fit %zu arguments; in C a list is a pointer and its "
                   "length, and a returned list's length goes to a last int *",
                   p->declared.count, f.count);
}

static size_t fixed_key_named(const pl_problem *problem, const char *name) {
    size_t key = 0;
    while (key < problem->arity &&
           !(problem->is_fixed[key] && strcmp(problem->keys[key], name) == 0))
        key++;
    return key;
}

/* Authors name one parameter differently, so a value goes to the first of its depth that lacks one.
 */
static size_t first_spare_key(const pl_problem *problem, const bool *taken, unsigned type) {
    size_t key = 0;
    while (key < problem->arity &&
           (taken[key] || (type && pl_nesting_of(problem->types[key]) != pl_nesting_of(type))))
        key++;
    return key;
}

const char *pl_fit_drawn(const pl_prototype *p, const pl_problem *problem, pl_passings *passings) {
    bool taken[PL_MOST_ARGUMENTS] = {false}, is_set[PL_MOST_SLOTS] = {false};
    *passings = pl_usual_passings(p);
    for (size_t slot = 1; pl_has_slot(p, slot); slot++) {
        size_t key = fixed_key_named(problem, pl_parameter_in(p, slot)->name);
        if (key == problem->arity) continue;
        passings->slots[slot] = (pl_passing){PL_A_VALUE, (uint8_t)key};
        taken[key] = is_set[slot] = true;
    }
    bool is_in_order = p->declared.count == problem->arity;
    for (size_t slot = 1; pl_has_slot(p, slot); slot++) {
        pl_passing *own = &passings->slots[slot];
        if (own->what == PL_A_VALUE && !is_set[slot]) {
            own->of = (uint8_t)first_spare_key(problem, taken, p->types[slot]);
            if (own->of == problem->arity)
                return pl_text("the lab has no value for its argument %s",
                               pl_parameter_in(p, slot)->name);
            taken[own->of] = true;
        }
        is_in_order &= own->of == slot - 1;
    }
    for (size_t key = 0; key < problem->arity; key++)
        if (!taken[key] && !problem->is_fixed[key])
            return pl_text("it has no argument like %s, which the other variants get",
                           problem->keys[key]);
    if (p->takes_pointers || is_in_order) return NULL;
    const char *all = "";
    for (size_t key = 0; key < problem->arity; key++) all = pl_join(all, ", ", problem->keys[key]);
    return pl_text("its arguments differ from those that the lab made: %s", all);
}
