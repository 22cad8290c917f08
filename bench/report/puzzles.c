#include "bench/report/puzzles.h"

#include "generators/generator.h"

enum { INSTANCES_TRIED = 64, TELLING_STEPS = 5 };

static void add_mark(void *marks, pl_ink ink, pl_spot from, pl_spot to) {
    static const char *const inks[] = {"blocked", "forward", "backward", "path", "start", "end"};
    json_array_append_new(marks, json_pack("[sffff]", inks[ink], from.x, from.y, to.x, to.y));
}

/* Takes the run's parameters where they fit the picture's size. */
static pl_recipe recipe_for(const pl_generator *generator, const pl_family *family,
                            const char *parameters) {
    pl_recipe preset = pl_recipe_for(generator, family, generator->picture->size, 1), own = preset;
    pl_error unreported;
    for (size_t i = 0; i < pl_parameter_count(family); i++) {
        const char *key = pl_text("%s=", family->parameters[i].name);
        const char *at = strstr(parameters, key);
        if (!at) return preset;
        at += strlen(key);
        const char *value = pl_text("%.*s", (int)strcspn(at, ";"), at);
        if (!pl_recipe_set(&own, i, value, &unreported)) return preset;
    }
    return pl_recipe_check(&own, &unreported) ? own : preset;
}

/* Takes the first instance with something to see: a path of a few steps, and marks besides it and
 * its two ends. Failing that, as where there is never a path, it takes the very first. */
static bool draw(const pl_recipe *recipe, json_t *picture, pl_error *error) {
    const pl_generator *generator = recipe->generator;
    bool telling = false;
    for (uint64_t index = 0; index < INSTANCES_TRIED && !telling; index++) {
        pl_instance instance;
        pl_path path = {0};
        if (!pl_generate(recipe, index, &instance, error)) return false;
        int32_t answer = generator->puzzle->path(instance.data, &path);
        json_t *marks = json_array();
        generator->picture->draw(instance.data, &path, &(pl_canvas){add_mark, marks});
        telling = path.length >= TELLING_STEPS && json_array_size(marks) > path.length + 3;
        if (index == 0 || telling) {
            json_object_set(picture, "marks", marks);
            json_object_set_new(picture, "answer", json_integer(answer));
        }
        json_decref(marks);
        free(path.states);
        free(instance.data);
    }
    return true;
}

static bool add_picture(const pl_generator *generator, const pl_row *row, json_t *pictures,
                        pl_error *error) {
    const pl_family *family = generator->families;
    while (family->name && strcmp(family->name, row->family) != 0) family++;
    if (!family->name || !generator->picture) return true;
    const char *key = pl_text("%s %s", generator->puzzle->name, family->name);
    pl_recipe recipe = recipe_for(generator, family, row->params);
    if (json_object_get(pictures, key) || !pl_recipe_check(&recipe, error)) return true;
    json_t *picture =
        json_pack("{s:s, s:s, s:s, s:s, s:i, s:i, s:s}", "puzzle", generator->puzzle->name,
                  "family", family->name, "summary", family->summary, "params",
                  pl_recipe_parameters(&recipe), "size", (int)recipe.size, "side",
                  (int)generator->picture->side, "legend", generator->picture->legend);
    if (json_object_set_new(pictures, key, picture) != 0) return pl_fail_memory(error);
    return draw(&recipe, picture, error);
}

/* NULL unless the row is of a known puzzle, and has a size. */
static const pl_generator *generator_of(const pl_row *row) {
    pl_error unknown;
    return *row->size ? pl_generator_named(row->puzzle, &unknown) : NULL;
}

bool pl_count_states(const pl_row *row, uint64_t *states) {
    const pl_generator *generator = generator_of(row);
    /* A file's instances may have any shapes, so its size says too little. */
    bool generated = *row->seed;
    if (!generator || !generated) return false;
    uint64_t size = strtoull(row->size, NULL, 10);
    if (size > generator->puzzle->max_size) return false;
    *states = generator->puzzle->states((uint32_t)size);
    return true;
}

bool pl_illustrate(const pl_saved_run *run, json_t *pictures, pl_error *error) {
    for (size_t i = 0; i < run->rows.count; i++) {
        const pl_row *row = &run->rows.items[i];
        const pl_generator *generator = generator_of(row);
        if (generator && !add_picture(generator, row, pictures, error)) return false;
    }
    return true;
}

json_t *pl_solver_catalogue(void) {
    json_t *catalogues = json_object();
    for (const pl_generator *const *each = pl_catalogue; *each; each++) {
        json_t *names = json_array();
        for (const pl_solver *solver = (*each)->puzzle->solvers; solver->name; solver++)
            if (solver->role != PL_REFERENCE)
                json_array_append_new(names, json_string(solver->name));
        json_object_set_new(catalogues, (*each)->puzzle->name, names);
    }
    return catalogues;
}
