/* Instances for tests. Each call fails the test if it cannot deliver; the caller frees the data. */
#ifndef PL_TESTS_SUPPORT_INSTANCES_H
#define PL_TESTS_SUPPORT_INSTANCES_H

#include "generators/reader/reader.h"

const pl_generator *generator_of(const char *puzzle);

pl_recipe recipe_of(const char *puzzle, const char *family, uint32_t size);

pl_instance generated(const pl_recipe *recipe, uint64_t index);

/* The last instance in the text. */
pl_given parsed(const char *text);

/* A small instance built to be awkward, in ways that no family is. */
pl_instance awkward(const pl_generator *generator, pl_random *random);

/* As a line of a file, for a message. The caller frees it. */
char *written(const pl_generator *generator, const pl_instance *instance);

int32_t reference_answer(const pl_generator *generator, const pl_instance *instance);

#endif
