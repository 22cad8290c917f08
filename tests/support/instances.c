#include "tests/support/instances.h"

#include "tests/support/test.h"

const pl_generator *generator_of(const char *puzzle) {
    pl_error error;
    const pl_generator *generator = pl_generator_named(puzzle, &error);
    require(generator, "%s", error.message);
    return generator;
}

pl_recipe recipe_of(const char *puzzle, const char *family, uint32_t size) {
    const pl_generator *generator = generator_of(puzzle);
    const pl_family *found = generator->families;
    while (found->name && strcmp(found->name, family) != 0) found++;
    require(found->name, "no family %s", family);
    return pl_recipe_for(generator, found, size, 1);
}

pl_instance generated(const pl_recipe *recipe, uint64_t index) {
    pl_error error;
    pl_instance instance;
    require(pl_recipe_check(recipe, &error) && pl_generate(recipe, index, &instance, &error), "%s",
            error.message);
    assert_true(recipe->generator->puzzle->valid(instance.data, instance.bytes));
    return instance;
}

static bool keep_last(void *context, const pl_given *given, pl_error *error) {
    pl_given *kept = context;
    free(kept->instance.data);
    *kept = *given;
    if (!pl_instance_allocate(&kept->instance, given->instance.bytes, error)) return false;
    memcpy(kept->instance.data, given->instance.data, given->instance.bytes);
    return true;
}

pl_given parsed(const char *text) {
    pl_error error;
    pl_given given = {0};
    require(pl_read_instances("text", text, NULL, keep_last, &given, &error), "%s", error.message);
    assert_true(given.generator->puzzle->valid(given.instance.data, given.instance.bytes));
    return given;
}

char *written(const pl_generator *generator, const pl_instance *instance) {
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    pl_write_instance(generator, instance->data, NULL, out);
    fclose(out);
    return text;
}

int32_t reference_answer(const pl_generator *generator, const pl_instance *instance) {
    return pl_solver_in_role(generator->puzzle, PL_REFERENCE)
        ->kernels[PL_ISA_PORTABLE]
        ->solve(instance->data, NULL, NULL);
}
