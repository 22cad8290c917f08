#include "bench/jobs/drawn_arguments.h"

#include "bench/build/fit.h"

static bool is_set(const pl_words *assignments, const char *name) {
    for (size_t i = 0; i < assignments->count; i++)
        if (strcmp(pl_word_key(&assignments->items[i]), name) == 0) return true;
    return false;
}

static bool has_types(const pl_user_solver *solution) {
    if (solution->failure) return false;
    for (size_t slot = 1; slot <= solution->prototype->declared.count; slot++)
        if (solution->prototype->types[slot] == 0) return false;
    return true;
}

static void add_key(pl_problem *problem, const pl_prototype *p, size_t slot, bool is_fixed) {
    const pl_declared *parameter = pl_parameter_in(p, slot);
    for (size_t key = 0; is_fixed && key < problem->arity; key++)
        if (strcmp(problem->keys[key], parameter->name) == 0) return;
    if (problem->arity == PL_MOST_ARGUMENTS) return;
    size_t key = problem->arity++;
    snprintf(problem->keys[key], PL_KEY_BYTES, "%s", parameter->name);
    problem->types[key] = p->types[slot];
    problem->is_a_tree[key] = pl_is_a_tree(p->types[slot]);
    pl_passings usual = pl_usual_passings(p);
    problem->bounds[key] = pl_has_length(p, &usual, slot) ? 0 : parameter->bound;
    problem->is_fixed[key] = is_fixed;
    problem->is_a_length[key] = usual.slots[slot].what == PL_A_LENGTH &&
                                !pl_is_usually_given(p, &usual, slot) &&
                                usual.slots[usual.slots[slot].of].what == PL_A_VALUE;
}

bool pl_draws_a_list(const pl_problem *problem) {
    for (size_t key = 0; key < problem->arity; key++)
        if (pl_nesting_of(problem->types[key]) > 0 && !problem->is_fixed[key]) return true;
    return false;
}

static bool fail_unset(const pl_prototype *p, size_t slot, pl_error *error) {
    const pl_declared *parameter = pl_parameter_in(p, slot);
    return pl_fail_at(error, p->declared.file, parameter->line,
                      "%s needs a value for its argument %s; give one with --set %s=VALUE, or make "
                      "the instances with --generate",
                      p->declared.function, parameter->name,
                      *parameter->name ? parameter->name : "NAME");
}

/* A whole number beside a list could mean anything. In a folder, only the first file must fit. */
static bool check_numbers_are_set(const pl_problem *problem, const pl_prototype *p,
                                  pl_error *error) {
    pl_passings fitted;
    bool fits = !pl_fit_drawn(p, problem, &fitted);
    for (size_t slot = 1; pl_draws_a_list(problem) && slot <= p->declared.count; slot++) {
        pl_passing own = fitted.slots[slot];
        if (own.what != PL_A_VALUE || !pl_is_whole_number(p->types[slot])) continue;
        if (own.of == problem->arity || (fits && !problem->is_fixed[own.of]))
            return fail_unset(p, slot, error);
    }
    return true;
}

/* What a pointer is for, if it is no list though it would be drawn as one. Else NULL. */
static const char *other_use_of(const pl_prototype *p, size_t slot) {
    pl_passings usual = pl_usual_passings(p);
    if (!p->takes_pointers || usual.slots[slot].what != PL_A_VALUE) return NULL;
    unsigned type = p->types[slot];
    const char *name = pl_parameter_in(p, slot)->name;
    bool is_an_end = strcmp(name, "end") == 0 || strcmp(name, "last") == 0;
    if (is_an_end && slot > 1 && pl_depth_of(type) == 1 && type == p->types[slot - 1])
        return "the end of a list";
    bool has_any_length = false;
    for (size_t list = 1; list <= p->declared.count; list++)
        has_any_length |= pl_depth_of(p->types[list]) > 1 && pl_has_length(p, &usual, list);
    return pl_depth_of(type) > 1 && !has_any_length ? "a pointer that the function sets" : NULL;
}

static bool check_lists(const pl_prototype *p, pl_error *error) {
    for (size_t slot = 1; slot <= p->declared.count; slot++) {
        const pl_declared *own = pl_parameter_in(p, slot);
        const char *other_use = other_use_of(p, slot);
        if (other_use)
            return pl_fail_at(error, p->declared.file, own->line,
                              "the lab cannot draw the argument %s, which seems to point to %s; "
                              "time a function that takes lists with their lengths, or write a "
                              "benchmark with puzzlelab_benchmark.h",
                              own->name, other_use);
    }
    return true;
}

/* So that each solution can take what is drawn: text for bytes, or the narrower of two numbers. */
static void narrow_types(pl_problem *problem, const pl_prototype *p) {
    pl_passings fitted;
    if (pl_fit_drawn(p, problem, &fitted)) return;
    for (size_t slot = 1; slot <= p->declared.count; slot++) {
        pl_passing own = fitted.slots[slot];
        if (own.what != PL_A_VALUE) continue;
        unsigned type = p->types[slot], *drawn = &problem->types[own.of];
        bool needs_text =
            pl_is_text(type) && pl_bytes_of(*drawn) == 1 && !pl_has_length(p, &fitted, slot);
        bool is_narrower = pl_has_whole_items(type) && pl_bytes_of(type) < pl_bytes_of(*drawn);
        if (pl_has_whole_items(*drawn) && pl_depth_of(type) == pl_depth_of(*drawn) &&
            (needs_text || is_narrower))
            *drawn = type;
    }
}

static bool check_keys_are_known(const pl_words *assignments, const pl_problem *problem,
                                 const pl_prototype *model, pl_error *error) {
    pl_names known = {0};
    for (size_t key = 0; key < problem->arity; key++) pl_names_add(&known, problem->keys[key]);
    for (size_t slot = 1; slot <= model->declared.count; slot++)
        pl_names_add(&known, pl_parameter_in(model, slot)->name);
    for (const pl_word *word = assignments->items;
         word && word < assignments->items + assignments->count; word++) {
        if (pl_names_have(&known, pl_word_key(word))) continue;
        pl_error_unknown(error, "argument", pl_word_key(word), &known);
        return pl_fail_word(error, word);
    }
    return true;
}

/* The first compiled one, since Python's annotations give no widths. */
static const pl_prototype *model_among(const pl_user_solvers *solutions) {
    const pl_prototype *annotated = NULL;
    for (const pl_user_solver *own = solutions->items; own < solutions->items + solutions->count;
         own++) {
        if (!has_types(own)) continue;
        if (!own->language->adapter) return own->prototype;
        if (!annotated) annotated = own->prototype;
    }
    return annotated;
}

bool pl_choose_arguments(const pl_drawing *drawing, const pl_user_solvers *solutions,
                         pl_function_workload *function, pl_error *error) {
    pl_problem *problem = &function->problem;
    const pl_prototype *model = model_among(solutions);
    if (!model)
        return pl_fail(error, PL_BAD_INPUT,
                       "the function %.80s needs instances, from --input or --generate, or else "
                       "annotations such as list[int] for the lab to draw them by",
                       *problem->functions);
    if (!check_lists(model, error)) return false;
    problem->is_drawn = true;
    problem->arity = problem->optional = 0;
    pl_passings usual = pl_usual_passings(model);
    for (size_t slot = 1; slot <= model->declared.count; slot++) {
        bool is_fixed = is_set(&drawing->assignments, pl_parameter_in(model, slot)->name);
        if (is_fixed || usual.slots[slot].what == PL_A_VALUE)
            add_key(problem, model, slot, is_fixed);
    }
    const pl_user_solver *end = solutions->items + solutions->count;
    for (const pl_user_solver *own = solutions->items; own < end; own++) {
        for (size_t slot = 1; has_types(own) && slot <= own->prototype->declared.count; slot++)
            if (is_set(&drawing->assignments, pl_parameter_in(own->prototype, slot)->name))
                add_key(problem, own->prototype, slot, true);
    }
    if (!check_keys_are_known(&drawing->own_assignments, problem, model, error)) return false;
    if (problem->arity == 0)
        return pl_fail_at(error, model->declared.file, model->declared.line,
                          "%s takes no arguments, so there is nothing to draw; write a benchmark "
                          "with puzzlelab_benchmark.h, and run it with --gbench",
                          model->declared.function);
    for (const pl_user_solver *own = solutions->items; own < end; own++) {
        if (!has_types(own)) continue;
        bool must_fit = own->was_named || own->prototype == model;
        if (must_fit && !check_numbers_are_set(problem, own->prototype, error)) return false;
        narrow_types(problem, own->prototype);
    }
    return true;
}
