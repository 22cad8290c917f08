#include "generators/family.h"

#include <inttypes.h>
#include <stdio.h>

#include "generators/generator.h"
#include "support/memory.h"
#include "support/number.h"

size_t pl_parameter_count(const pl_family *family) {
    size_t count = 0;
    while (count < PL_MOST_PARAMETERS && family->parameters[count].name) count++;
    return count;
}

pl_recipe pl_recipe_for(const pl_generator *generator, const pl_family *family, uint32_t size,
                        uint64_t seed) {
    pl_recipe recipe = {.generator = generator, .family = family, .size = size, .seed = seed};
    for (size_t i = 0; i < PL_MOST_PARAMETERS; i++) recipe.values[i] = family->parameters[i].preset;
    return recipe;
}

bool pl_recipe_set(pl_recipe *recipe, size_t parameter, const char *text, pl_error *error) {
    const pl_parameter *which = &recipe->family->parameters[parameter];
    if (which->kind == PL_COUNT)
        return pl_parse_whole(which->name, text, 0, UINT32_MAX, &recipe->values[parameter], error);
    double share;
    if (!pl_parse_real(which->name, text, 0, 1, &share, error)) return false;
    /* Rounding to billionths makes "29% of 100, rounded down" 29, where a double would give 28. */
    recipe->values[parameter] = (uint64_t)(share * 2 * PL_WHOLE_SHARE + 1) / 2;
    return true;
}

const char *pl_recipe_parameters(const pl_recipe *recipe) {
    const char *text = "";
    for (size_t i = 0; i < pl_parameter_count(recipe->family); i++) {
        const pl_parameter *parameter = &recipe->family->parameters[i];
        double value = (double)recipe->values[i];
        if (parameter->kind == PL_SHARE) value /= PL_WHOLE_SHARE;
        text = pl_join(text, ";", pl_text("%s=%.10g", parameter->name, value));
    }
    return text;
}

bool pl_recipe_check(const pl_recipe *recipe, pl_error *error) {
    const pl_puzzle *puzzle = recipe->generator->puzzle;
    if (recipe->size < puzzle->min_size || recipe->size > puzzle->max_size)
        return pl_fail(error, PL_BAD_INPUT, "%s takes sizes from %u to %u (%s), not %u",
                       puzzle->name, puzzle->min_size, puzzle->max_size, puzzle->size_meaning,
                       recipe->size);
    const char *refusal = recipe->family->refusal ? recipe->family->refusal(recipe) : NULL;
    if (!refusal) return true;
    return pl_fail(error, PL_BAD_INPUT, "%s %s (%s) cannot have size %u: %s", puzzle->name,
                   recipe->family->name, pl_recipe_parameters(recipe), recipe->size, refusal);
}

static void absorb_text(pl_random *random, const char *text) {
    do pl_random_absorb(random, (unsigned char)*text);
    while (*text++);
}

bool pl_generate(const pl_recipe *recipe, uint64_t index, pl_instance *instance, pl_error *error) {
    pl_random random = {0};
    absorb_text(&random, recipe->generator->puzzle->name);
    absorb_text(&random, recipe->family->name);
    pl_random_absorb(&random, recipe->size);
    pl_random_absorb(&random, recipe->seed);
    pl_random_absorb(&random, index);
    return recipe->family->make(recipe, &random, instance, error);
}
