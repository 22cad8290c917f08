#include "bench/jobs/families.h"

#include "bench/workloads/puzzle.h"
#include "generators/climb.h"

/* A pool has about a million states. That follows from the recipe alone, so that it is the same on
 * every machine, and is enough that a branch predictor cannot learn it. */
enum { POOL_STATES = 1000000, FEWEST_INSTANCES = 4, MOST_TIMED_INSTANCES = 1024 };

/* Checking is thorough enough with fewer instances than timing needs. */
enum { MOST_CHECKED_INSTANCES = 128 };
static const double PATIENCE_SECONDS = 0.3;

/* A fault that shows in one instance in a thousand escapes this many once in 20,000 times. */
enum { AWKWARD_FOR_USER_SOLVERS = 10000, AWKWARD_FOR_BUILT_IN = 1000 };
static const double AWKWARD_PATIENCE_SECONDS = 12;

/* A set in the making. */
typedef struct {
    pl_recipe recipe;
    const pl_word *blamed; /* the word that a refusal points at; NULL for a default size */
    bool optional;         /* a boundary size, which a family may refuse in silence */
} draft;

static bool takes_size(const pl_puzzle *puzzle, uint32_t size) {
    return size >= puzzle->min_size && size <= puzzle->max_size;
}

static bool size_suits_another(const pl_family_request *request, uint32_t size) {
    for (size_t i = 0; i < request->selected.count; i++) {
        const pl_generator *other = request->selected.items[i];
        for (const pl_family *family = other->families; family->name; family++)
            if (takes_size(other->puzzle, size) && pl_words_admit(request->families, family->name))
                return true;
    }
    return false;
}

static bool family_is_named(const pl_family_request *request, const pl_family *family) {
    const pl_words *families = request->families;
    for (size_t i = 0; i < families->count; i++)
        if (strcmp(families->items[i].text, family->name) == 0) return true;
    return families->count == 0 && !request->takes_everything;
}

/* A refusal is an error where the user asked for just that, and an omission where the request was
 * broad: one size for several puzzles, or every family. */
static bool refuse(const pl_family_request *request, const draft *d, pl_error *error) {
    if (d->optional) return true;
    if (d->blamed) pl_error_blame(error, d->blamed);
    bool in_range = takes_size(d->recipe.generator->puzzle, d->recipe.size);
    bool was_broad = in_range ? !family_is_named(request, d->recipe.family)
                              : size_suits_another(request, d->recipe.size);
    if (was_broad) pl_leave_out(request->planner, error->message);
    return was_broad;
}

static uint32_t count_for(const pl_family_request *request, const pl_recipe *recipe) {
    pl_purpose purpose = request->planner->request->purpose;
    if (request->selection->count_word) return (uint32_t)request->selection->count;
    if (purpose == PL_FOR_PRINTING) return 1;
    uint64_t count = POOL_STATES / recipe->generator->puzzle->states(recipe->size);
    uint32_t most = purpose == PL_FOR_CHECKING ? MOST_CHECKED_INSTANCES : MOST_TIMED_INSTANCES;
    if (count < FEWEST_INSTANCES) return FEWEST_INSTANCES;
    return count > most ? most : (uint32_t)count;
}

static bool add_recipe(const pl_family_request *request, const draft *d, pl_error *error) {
    const pl_recipe *recipe = &d->recipe;
    if (!pl_recipe_check(recipe, error)) return refuse(request, d, error);
    bool asked_for = recipe->size != recipe->generator->puzzle->judge_size ||
                     request->families->count > 0 || request->parameters->count > 0;
    pl_instances in = {.origin = PL_FROM_A_FAMILY,
                       .family = recipe->family->name,
                       .parameters = pl_recipe_parameters(recipe),
                       .recipe = *recipe,
                       .count = count_for(request, recipe),
                       .pool.workload = pl_puzzle_workload(recipe->generator),
                       .within_judge_limits = d->optional || !asked_for};
    if (in.within_judge_limits && !request->selection->count_word)
        in.patience_seconds = PATIENCE_SECONDS;
    pl_instances *adopted = pl_adopt_instances(request->planner, in);
    pl_push(request->sets, adopted);
    return true;
}

/* Adds every combination of values for the parameters from `parameter` on. */
static bool sweep(const pl_family_request *request, draft d, size_t parameter, pl_error *error) {
    bool all_are_set =
        parameter == PL_MOST_PARAMETERS || !d.recipe.family->parameters[parameter].name;
    if (all_are_set) return add_recipe(request, &d, error);
    bool is_set = false;
    for (size_t i = 0; i < request->parameters->count; i++) {
        const pl_word *word = &request->parameters->items[i];
        if (strcmp(pl_word_key(word), d.recipe.family->parameters[parameter].name) != 0) continue;
        is_set = *word->used = true;
        if (!d.blamed) d.blamed = word;
        if (!pl_recipe_set(&d.recipe, parameter, pl_word_value(word), error))
            return pl_fail_word(error, word);
        if (!sweep(request, d, parameter + 1, error)) return false;
    }
    return is_set || sweep(request, d, parameter + 1, error);
}

static bool add_sizes(const pl_family_request *request, const pl_generator *generator,
                      const pl_family *family, pl_error *error) {
    const pl_words *sizes = &request->selection->sizes.chosen;
    draft d = {.recipe = pl_recipe_for(generator, family, generator->puzzle->judge_size,
                                       request->selection->seed)};
    if (sizes->count == 0 && !sweep(request, d, 0, error)) return false;
    for (size_t i = 0; i < sizes->count; i++) {
        d.blamed = &sizes->items[i];
        d.recipe.size = pl_word_size(d.blamed, pl_puzzle_workload(generator));
        if (!sweep(request, d, 0, error)) return false;
    }
    if (sizes->count > 0 || !request->takes_everything) return true;
    d.optional = true;
    for (const uint32_t *size = generator->boundary_sizes; *size; size++) {
        d.recipe.size = *size;
        if (!sweep(request, d, 0, error)) return false;
    }
    return true;
}

static bool add_awkward(const pl_family_request *request, const pl_generator *generator,
                        pl_error *error) {
    const pl_selection *selection = request->selection;
    pl_instances *in = pl_adopt_instances(
        request->planner,
        (pl_instances){.origin = PL_AWKWARD,
                       .family = "awkward",
                       .parameters = "",
                       .recipe = {.size = generator->puzzle->judge_size, .seed = selection->seed},
                       .pool.workload = pl_puzzle_workload(generator),
                       .within_judge_limits = true,
                       .patience_seconds = selection->count_word ? 0 : AWKWARD_PATIENCE_SECONDS});
    pl_push(request->sets, in);
    uint64_t count = request->has_user_solvers ? AWKWARD_FOR_USER_SOLVERS : AWKWARD_FOR_BUILT_IN;
    if (selection->count_word) count = selection->count;
    bool ok = pl_make_awkward(generator, selection->seed, count, pl_add_to_pool, &in->pool, error);
    in->count = (uint32_t)in->pool.items.count;
    return ok;
}

bool pl_add_families(const pl_family_request *request, const pl_generator *generator,
                     pl_error *error) {
    const pl_words *families = request->families;
    bool all_families = families->count == 0 && request->takes_everything;
    if (all_families && request->selection->sizes.chosen.count == 0) {
        if (!pl_read_edge_cases(request->planner, generator, request->sets, error)) return false;
        if (generator->judge && !add_awkward(request, generator, error)) return false;
    }
    for (const pl_family *family = generator->families; family->name; family++) {
        bool is_usual = all_families || family == generator->families;
        bool selected = families->count > 0 ? pl_words_admit(families, family->name) : is_usual;
        if (selected && !add_sizes(request, generator, family, error)) return false;
    }
    return true;
}
