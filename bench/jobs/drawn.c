#include "bench/jobs/drawn.h"

#include <math.h>

#include "bench/jobs/random_values.h"
#include "bench/options/grid.h"
#include "bench/system/interrupt.h"
#include "bench/system/machine.h"

/* Checking meets the lengths that vector code gets wrong, and needs few instances of each. */
static const uint32_t SIZES_TO_CHECK[] = {1, 2, 3, 4, 7, 16, 33, 100, 1000};
enum { MOST_TO_CHECK = 16 };

/* Large instances are fewer than a pool usually has, so that each worker can keep them all. */
enum { MOST_POOL_BYTES = 128 << 20 };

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
    double most = pl_draws_a_list(problem) ? 0 : d->size;
    for (size_t key = 0; key < problem->arity; key++)
        if (!problem->is_fixed[key] && pl_nesting_of(problem->types[key]) > 0)
            most = fmax(most, pow(length_of(d, key), pl_nesting_of(problem->types[key])));
    return most;
}

/* Not where --set gives the number that says how much there is to do. */
static bool has_a_throughput(const pl_problem *problem) {
    bool size_is_used = false;
    for (size_t key = 0; key < problem->arity; key++) {
        if (problem->is_a_length[key]) return false;
        size_is_used |= !problem->is_fixed[key] && (pl_nesting_of(problem->types[key]) > 0 ||
                                                    pl_is_whole_number(problem->types[key]));
    }
    return size_is_used;
}

static bool all_would_be_alike(const pl_problem *problem) {
    for (size_t key = 0; key < problem->arity; key++)
        if (!problem->is_fixed[key] && !pl_is_whole_number(problem->types[key])) return false;
    return true;
}

static double bytes_in_an_instance(const drawer *d) {
    const pl_problem *problem = &d->function->problem;
    double bytes = 1;
    for (size_t key = 0; key < problem->arity; key++)
        if (!problem->is_fixed[key])
            bytes += pl_text_bytes_for(problem->types[key], length_of(d, key));
    return bytes;
}

static uint32_t count_for(const drawer *d) {
    pl_purpose purpose = d->planner->request->purpose;
    double items = pl_draws_a_list(&d->function->problem) ? items_in_an_instance(d) : 1;
    double count = pl_count_for(d->selection, purpose, items);
    if (d->selection->count_word) return (uint32_t)count;
    if (all_would_be_alike(&d->function->problem)) return 1;
    if (purpose == PL_FOR_CHECKING) count = fmin(count, MOST_TO_CHECK);
    return (uint32_t)fmax(1, fmin(count, MOST_POOL_BYTES / bytes_in_an_instance(d)));
}

static bool check_fits_in_memory(const drawer *d, const pl_instances *in, pl_error *error) {
    double bytes = in->count * bytes_in_an_instance(d),
           half = (double)pl_machine_memory_bytes() / 2;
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
        d->planner->request->purpose == PL_FOR_CHECKING && pl_draws_a_list(&d->function->problem);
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
