/* Families of random instances.
 *
 * A recipe and an index name an instance for good: the same bytes on every machine and in every
 * release. A family that must change gets a new name. */
#ifndef PL_GENERATORS_FAMILY_H
#define PL_GENERATORS_FAMILY_H

#include "generators/instance.h"
#include "generators/random.h"

enum { PL_MOST_PARAMETERS = 4 };

typedef struct pl_generator pl_generator;
typedef struct pl_recipe pl_recipe;

typedef struct {
    const char *name;
    enum { PL_SHARE, PL_COUNT } kind; /* a share is in billionths */
    uint64_t preset;
} pl_parameter;

typedef struct {
    const char *name;
    const char *summary;
    pl_parameter parameters[PL_MOST_PARAMETERS]; /* unused ones have no name */
    bool (*make)(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                 pl_error *error);

    /* Why the family cannot keep its promise with this recipe, or NULL if it can. Optional. */
    const char *(*refusal)(const pl_recipe *recipe);
} pl_family;

struct pl_recipe {
    const pl_generator *generator;
    const pl_family *family;
    uint32_t size;
    uint64_t values[PL_MOST_PARAMETERS]; /* in the order of the family's parameters */
    uint64_t seed;
};

/* With the family's preset parameters. */
pl_recipe pl_recipe_for(const pl_generator *generator, const pl_family *family, uint32_t size,
                        uint64_t seed);

size_t pl_parameter_count(const pl_family *family);

bool pl_recipe_set(pl_recipe *recipe, size_t parameter, const char *text, pl_error *error);

/* Every parameter in one spelling, such as "dead=0.02;holes=3". */
const char *pl_recipe_parameters(const pl_recipe *recipe);

/* Fails if the puzzle does not accept the size or the family refuses the recipe. */
bool pl_recipe_check(const pl_recipe *recipe, pl_error *error);

/* Needs a recipe that passed the check. */
bool pl_generate(const pl_recipe *recipe, uint64_t index, pl_instance *instance, pl_error *error);

#endif
