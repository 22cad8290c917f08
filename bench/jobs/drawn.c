#include "bench/jobs/drawn.h"

#include <math.h>

#include "bench/jobs/random_values.h"
#include "bench/options/grid.h"
#include "bench/system/interrupt.h"
#include "bench/system/machine.h"

/* Checking meets the lengths that vector code gets wrong, and needs few instances of each. */
static const uint32_t SIZES_TO_CHECK[] = {1, 2, 3, 4, 7, 16, 33, 100, 1000};
enum { MOST_TO_CHECK = 16 };

/* Large instances are fewer than a pool usually has. */
enum { MOST_POOL_ITEMS = 8 << 20 };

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
    pl_passings usual = pl_usual_passings(p);
    problem->bounds[key] = pl_has_length(p, &usual, slot) ? 0 : parameter->bound;
    problem->is_fixed[key] = is_fixed;
    problem->is_a_length[key] = usual.slots[slot].what == PL_A_LENGTH &&
                                !pl_is_usually_given(p, &usual, slot) &&
                                usual.slots[usual.slots[slot].of].what == PL_A_VALUE;
}

static bool has_a_list(const pl_problem *problem) {
    for (size_t key = 0; key < problem->arity; key++)
        if (pl_depth_of(problem->types[key]) > 0 && !problem->is_fixed[key]) return true;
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
    for (size_t slot = 1; has_a_list(problem) && slot <= p->declared.count; slot++) {
        pl_passing own = fitted.slots[slot];
        if (own.what != PL_A_VALUE || !pl_is_whole_number(p->types[slot])) continue;
        if (own.of == problem->arity || (fits && !problem->is_fixed[own.of]))
            return fail_unset(p, slot, error);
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
    problem->is_drawn = true;
    problem->arity = 0;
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
                          "with the shim puzzlelab_benchmark.h, and run it with --gbench",
                          model->declared.function);
    for (const pl_user_solver *own = solutions->items; own < end; own++) {
        if (!has_types(own)) continue;
        bool must_fit = own->was_named || own->prototype == model;
        if (must_fit && !check_numbers_are_set(problem, own->prototype, error)) return false;
        narrow_types(problem, own->prototype);
    }
    return true;
}

/* One set, while it is drawn. */
typedef struct {
    pl_planner *planner;
    const pl_selection *selection;
    const pl_function_workload *function;
    const pl_point *point;
    pl_order order;
    uint32_t size;
} drawer;

static uint32_t length_of(const drawer *d, size_t key) {
    const pl_problem *problem = &d->function->problem;
    return problem->bounds[key] > 0 ? problem->bounds[key] : d->size;
}

/* Of the largest list, or else the size. */
static double items_in_an_instance(const drawer *d) {
    const pl_problem *problem = &d->function->problem;
    double most = has_a_list(problem) ? 0 : d->size;
    for (size_t key = 0; key < problem->arity; key++)
        if (!problem->is_fixed[key] && pl_depth_of(problem->types[key]) > 0)
            most = fmax(most, pow(length_of(d, key), pl_depth_of(problem->types[key])));
    return most;
}

/* Not where --set gives the number that says how much there is to do. */
static bool has_a_throughput(const pl_problem *problem) {
    bool size_is_used = false;
    for (size_t key = 0; key < problem->arity; key++) {
        if (problem->is_a_length[key]) return false;
        size_is_used |= !problem->is_fixed[key] && (pl_depth_of(problem->types[key]) > 0 ||
                                                    pl_is_whole_number(problem->types[key]));
    }
    return size_is_used;
}

static bool all_would_be_alike(const pl_problem *problem) {
    for (size_t key = 0; key < problem->arity; key++)
        if (!problem->is_fixed[key] && !pl_is_whole_number(problem->types[key])) return false;
    return true;
}

static uint32_t count_for(const drawer *d) {
    pl_purpose purpose = d->planner->request->purpose;
    double items = has_a_list(&d->function->problem) ? items_in_an_instance(d) : 1;
    double count = pl_count_for(d->selection, purpose, items);
    if (d->selection->count_word) return (uint32_t)count;
    if (all_would_be_alike(&d->function->problem)) return 1;
    if (purpose == PL_FOR_CHECKING) count = fmin(count, MOST_TO_CHECK);
    return (uint32_t)fmax(1, fmin(count, MOST_POOL_ITEMS / items));
}

static bool check_fits_in_memory(const drawer *d, const pl_instances *in, pl_error *error) {
    const pl_problem *problem = &d->function->problem;
    double bytes = 0, half = (double)pl_machine_memory_bytes() / 2;
    for (size_t key = 0; key < problem->arity; key++)
        if (!problem->is_fixed[key])
            bytes += in->count * pl_text_bytes_for(problem->types[key], length_of(d, key));
    for (size_t i = 0; i < d->planner->plan->instances.count; i++)
        bytes += (double)d->planner->plan->instances.items[i]->pool.bytes;
    return bytes <= half ||
           pl_fail(error, PL_BAD_INPUT,
                   "%s cannot fit: the instances would take %.1f GiB, over half of this machine's "
                   "memory; lower --count or --size",
                   pl_instances_title(in), bytes / (1 << 30));
}

static const char *value_of(const pl_point *point, const char *key) {
    for (size_t i = 0; i < point->bindings.count; i++)
        if (strcmp(point->bindings.items[i].key, key) == 0) return point->bindings.items[i].value;
    return "";
}

static bool print_instance(const drawer *d, uint32_t index, FILE *out, pl_error *error) {
    const pl_problem *problem = &d->function->problem;
    pl_random random = {d->selection->seed};
    pl_random_absorb(&random, d->size);
    pl_random_absorb(&random, index);
    for (size_t key = 0; key < problem->arity; key++) {
        unsigned type = problem->types[key];
        fputc(key > 0 ? ',' : '[', out);
        if (problem->is_fixed[key]) {
            const char *name = problem->keys[key];
            if (problem->is_a_length[key] && strtod(value_of(d->point, name), NULL) > d->size)
                return pl_fail(error, PL_BAD_INPUT,
                               "%s is the length of a list of %u items, so --set cannot make it "
                               "more; raise --size",
                               name, d->size);
            if (!pl_print_given_value(type, name, value_of(d->point, name), out, error))
                return false;
        } else if (pl_is_whole_number(type)) {
            fprintf(out, "%u", d->size);
        } else {
            pl_print_random_value(&random, type, length_of(d, key), d->order, out);
        }
    }
    fputc(']', out);
    return true;
}

static bool add_instance(const drawer *d, pl_instances *in, uint32_t index, pl_error *error) {
    pl_scope scope = pl_open_scope();
    pl_text_stream text;
    bool ok = print_instance(d, index, pl_open_text(&text), error);
    char *arguments = pl_close_text(&text);
    pl_given given = {.instance = {arguments, strlen(arguments) + 1}};
    ok = ok && pl_not_interrupted(error) && pl_pool_add(&in->pool, &given, error);
    return pl_end_scope(scope, ok, error);
}

/* NULL on failure. */
static pl_instances *draw_set(const drawer *d, uint32_t count, pl_error *error) {
    pl_instances *in = pl_adopt_instances(
        d->planner,
        (pl_instances){PL_FROM_A_SIGNATURE, pl_orders[d->order].name, d->point->text,
                       .recipe = {.size = d->size, .seed = d->selection->seed}, .count = count,
                       .pool.workload = &d->function->workload,
                       .items =
                           has_a_throughput(&d->function->problem) ? items_in_an_instance(d) : 0});
    bool ok = check_fits_in_memory(d, in, error);
    for (uint32_t i = 0; ok && i < count; i++) ok = add_instance(d, in, i, error);
    return ok ? in : NULL;
}

static bool add_sizes(drawer d, pl_instance_sets *sets, pl_error *error) {
    pl_sizes usual = {(uint32_t *)SIZES_TO_CHECK, PL_LENGTH(SIZES_TO_CHECK), 0}, sizes = {0};
    if (!pl_sizes_for(d.selection, d.planner->request->purpose, usual, &sizes, error)) return false;
    for (size_t i = 0; i < sizes.count; i++) {
        d.size = sizes.items[i];
        pl_instances *in = draw_set(&d, count_for(&d), error);
        if (!in) return false;
        pl_push(sets, in);
    }
    return true;
}

static bool names_an_order(const pl_words *words) {
    for (pl_order order = 0; words->count > 0 && order < PL_ORDERS; order++)
        if (pl_words_admit(words, pl_orders[order].name)) return true;
    return false;
}

static bool check_families(const pl_words *words, pl_error *error) {
    for (size_t i = 0; i < words->count; i++)
        if (strcmp(words->items[i].text, "all") != 0 &&
            !pl_choose(pl_orders, "family", words->items[i].text, error))
            return pl_fail_word(error, &words->items[i]);
    return true;
}

typedef PL_ARRAY(pl_order) order_list;

static order_list choose_orders(const drawer *d, const pl_choice *families) {
    const pl_words *named =
        names_an_order(&families->chosen) ? &families->chosen : &families->narrowing;
    bool takes_all =
        d->planner->request->purpose == PL_FOR_CHECKING && has_a_list(&d->function->problem);
    order_list orders = {0};
    for (pl_order order = 0; order < PL_ORDERS; order++) {
        const char *name = pl_orders[order].name;
        bool is_wanted =
            named->count > 0 ? pl_words_admit(named, name) : takes_all || order == PL_RANDOM;
        if (!is_wanted || !pl_words_admit(&families->narrowing, name)) continue;
        pl_words_use(&families->chosen, name);
        pl_words_use(&families->narrowing, name);
        pl_push(&orders, order);
    }
    return orders;
}

static pl_words assignments_for(const pl_problem *problem, const pl_words *all) {
    pl_words own = {0};
    for (size_t i = 0; i < all->count; i++) {
        for (size_t key = 0; key < problem->arity; key++) {
            if (!problem->is_fixed[key] ||
                strcmp(problem->keys[key], pl_word_key(&all->items[i])) != 0)
                continue;
            *all->items[i].used = true;
            pl_push(&own, all->items[i]);
        }
    }
    return own;
}

bool pl_add_drawn(pl_planner *planner, const pl_drawing *drawing, const pl_selection *selection,
                  const pl_function_workload *function, pl_instance_sets *sets, pl_error *error) {
    drawer d = {planner, selection, .function = function};
    pl_words assignments = assignments_for(&function->problem, &drawing->assignments);
    pl_grid grid;
    if (!pl_grid_of(&assignments, &grid, error) ||
        (drawing->families_are_own && !check_families(&drawing->families.chosen, error)))
        return false;
    order_list orders = choose_orders(&d, &drawing->families);
    for (size_t i = 0; i < orders.count; i++) {
        d.order = orders.items[i];
        for (d.point = grid.points; d.point < grid.points + grid.count; d.point++)
            if (!add_sizes(d, sets, error)) return false;
    }
    if (orders.count == 0 || sets->count == 0 || *orders.items == PL_RANDOM) return true;

    /* A sort changes nothing in a sorted list, and so would not show what its answer is. */
    d.order = PL_RANDOM;
    d.point = grid.points;
    d.size = sets->items[sets->count - 1]->recipe.size;
    pl_instances *shuffled = draw_set(&d, (uint32_t)fmin(count_for(&d), MOST_TO_CHECK), error);
    if (shuffled) pl_push(&function->lesson->sets, shuffled);
    return shuffled;
}
