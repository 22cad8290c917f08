/* Plans a puzzle's generated cases: every selected family, size and set of parameters. */
#include "bench/plan/planner.h"
#include "bench/workloads/puzzle.h"

/* Checking is thorough enough with fewer instances than timing needs. */
enum { MOST_CHECKED_INSTANCES = 128 };

static const double PATIENCE_SECONDS = 0.3;

static uint32_t default_count(const pl_recipe *recipe) {
    uint64_t count = 1000000 / recipe->generator->puzzle->states(recipe->size);
    return count < 4 ? 4 : count > 1024 ? 1024 : (uint32_t)count;
}

/* A case in the making. */
typedef struct {
    pl_recipe recipe;
    const pl_word *blamed; /* the word that a refusal points at; NULL for a default size */
    bool optional;         /* a boundary size, which a family may refuse in silence */
} draft;

/* Whether what is left out means "everything". A suite means the same to every command. */
static bool thorough(const pl_planner *planner) {
    return planner->purpose == PL_FOR_CHECKING && !planner->selection.layers[PL_SHARED];
}

/* Whether another selected puzzle takes the size that this one does not. */
static bool size_suits_another(const pl_planner *planner, const pl_recipe *recipe) {
    const pl_puzzle *own = recipe->generator->puzzle;
    if (recipe->size >= own->min_size && recipe->size <= own->max_size) return false;
    for (const pl_generator *const *each = pl_catalogue; *each; each++) {
        const pl_puzzle *puzzle = (*each)->puzzle;
        bool has_family = pl_chosen(&planner->selection, PL_OPTION_FAMILY)->count == 0;
        for (const pl_family *family = (*each)->families; family->name; family++)
            has_family |=
                pl_words_admit(pl_chosen(&planner->selection, PL_OPTION_FAMILY), family->name);
        if (has_family && recipe->size >= puzzle->min_size && recipe->size <= puzzle->max_size &&
            pl_words_admit(pl_chosen(&planner->selection, PL_OPTION_PUZZLE), puzzle->name) &&
            (planner->selection.user_solvers->count == 0 || pl_planner_wants(planner, *each)))
            return true;
    }
    return false;
}

static bool family_is_named(const pl_planner *planner, const pl_family *family) {
    const pl_words *families = pl_chosen(&planner->selection, PL_OPTION_FAMILY);
    for (size_t i = 0; i < families->count; i++)
        if (strcmp(families->items[i].text, family->name) == 0) return true;
    return families->count == 0 && !thorough(planner);
}

/* A refusal is an error where the user asked for just that, and an omission where the request was
 * broad: one size for several puzzles, or every family. */
static bool refuse(pl_planner *planner, const draft *d) {
    const pl_puzzle *puzzle = d->recipe.generator->puzzle;
    bool in_range = d->recipe.size >= puzzle->min_size && d->recipe.size <= puzzle->max_size;
    if (d->optional) return true;
    if (d->blamed) pl_error_blame(planner->error, d->blamed);
    if (in_range ? family_is_named(planner, d->recipe.family)
                 : !size_suits_another(planner, &d->recipe))
        return false;
    pl_plan *plan = planner->plan;
    for (size_t i = 0; i < plan->omissions.count; i++)
        if (strcmp(plan->omissions.items[i].message, planner->error->message) == 0) return true;
    return pl_append(&plan->omissions, *planner->error, planner->error);
}

static bool add_recipe(pl_planner *planner, const draft *d) {
    const pl_selection *selection = &planner->selection;
    if (!pl_recipe_check(&d->recipe, planner->error)) return refuse(planner, d);
    pl_instances in = {.recipe = d->recipe,
                       .pool.workload = pl_puzzle_workload(d->recipe.generator),
                       .family = d->recipe.family->name,
                       .parameters = pl_recipe_parameters(&d->recipe)};
    uint64_t count = planner->purpose == PL_FOR_PRINTING ? 1 : default_count(&in.recipe);
    if (planner->purpose == PL_FOR_CHECKING && count > MOST_CHECKED_INSTANCES)
        count = MOST_CHECKED_INSTANCES;
    if (!pl_planner_read_count_and_seed(planner, &count, &in.recipe.seed)) return false;
    bool asked_for =
        in.recipe.size != in.recipe.generator->puzzle->judge_size ||
        pl_chosen(selection, PL_OPTION_FAMILY)->count + pl_chosen(selection, PL_OPTION_SET)->count >
            0;
    in.within_judge_limits = d->optional || !asked_for;
    in.count = (uint32_t)count;
    if (in.within_judge_limits && pl_chosen(selection, PL_OPTION_COUNT)->count == 0)
        in.patience_seconds = PATIENCE_SECONDS;
    return pl_planner_add(planner, &in);
}

/* The first layer that sets the key decides its values. */
static const pl_words *assignments_for(const pl_selection *selection, const char *key) {
    for (int layer = 0; layer < PL_LAYERS; layer++) {
        if (!selection->layers[layer]) continue;
        const pl_words *words = &selection->layers[layer]->of[PL_OPTION_SET];
        for (size_t i = 0; i < words->count; i++)
            if (pl_word_value(&words->items[i], key)) return words;
    }
    return NULL;
}

/* Adds every combination of values for the parameters from `parameter` on. */
static bool sweep(pl_planner *planner, draft d, size_t parameter) {
    if (parameter == pl_parameter_count(d.recipe.family)) return add_recipe(planner, &d);
    const char *key = d.recipe.family->parameters[parameter].name;
    const pl_words *words = assignments_for(&planner->selection, key);
    if (!words) return sweep(planner, d, parameter + 1);
    for (size_t i = 0; i < words->count; i++) {
        pl_word *word = &words->items[i];
        const char *value = pl_word_value(word, key);
        if (!value) continue;
        word->used = true;
        if (!d.blamed) d.blamed = word;
        if (!pl_recipe_set(&d.recipe, parameter, value, planner->error))
            return pl_fail_word(planner->error, word);
        if (!sweep(planner, d, parameter + 1)) return false;
    }
    return true;
}

static bool plan_sizes(pl_planner *planner, const pl_generator *generator,
                       const pl_family *family) {
    const pl_words *sizes = pl_chosen(&planner->selection, PL_OPTION_SIZE);
    draft d = {.recipe = pl_recipe_for(generator, family, generator->puzzle->judge_size, 1)};
    if (sizes->count == 0 && !sweep(planner, d, 0)) return false;
    for (size_t i = 0; i < sizes->count; i++) {
        d.blamed = &sizes->items[i];
        d.recipe.size = pl_word_size(d.blamed, generator->puzzle);
        if (!sweep(planner, d, 0)) return false;
    }
    if (sizes->count > 0 || !thorough(planner)) return true;
    d.optional = true;
    for (const uint32_t *size = generator->boundary_sizes; *size; size++) {
        d.recipe.size = *size;
        if (!sweep(planner, d, 0)) return false;
    }
    return true;
}

bool pl_plan_families(pl_planner *planner, const pl_generator *generator) {
    const pl_words *families = pl_chosen(&planner->selection, PL_OPTION_FAMILY);
    bool everything = families->count == 0 && thorough(planner);
    bool sized = pl_chosen(&planner->selection, PL_OPTION_SIZE)->count > 0;
    if (everything && !sized && !pl_plan_file(planner, "edge-cases", generator->edge_cases))
        return false;
    if (everything && !sized && generator->judge && !pl_plan_awkward(planner, generator))
        return false;
    for (const pl_family *family = generator->families; family->name; family++) {
        bool selected = families->count > 0 ? pl_words_admit(families, family->name)
                                            : everything || family == generator->families;
        if (selected && !plan_sizes(planner, generator, family)) return false;
    }
    return true;
}
