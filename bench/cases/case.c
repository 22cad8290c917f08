#include "bench/cases/case.h"

#include "bench/plan/footprint.h"
#include "bench/system/interrupt.h"
#include "bench/system/text.h"

enum { POOL_STATES = 1000000, FEWEST_INSTANCES = 4, MOST_DEFAULT_INSTANCES = 1024 };

uint32_t pl_default_count(const pl_recipe *recipe) {
    uint64_t count = POOL_STATES / recipe->generator->puzzle->states(recipe->size);
    if (count < FEWEST_INSTANCES) return FEWEST_INSTANCES;
    return count > MOST_DEFAULT_INSTANCES ? MOST_DEFAULT_INSTANCES : (uint32_t)count;
}

bool pl_case_fill(pl_case *c, pl_error *error) {
    bool ok = true;
    while (ok && c->pool.items.count < c->count) {
        pl_entry entry = {.generator = c->recipe.generator};
        ok = pl_not_interrupted(error) &&
             pl_generate(&c->recipe, c->pool.items.count, &entry.instance, error) &&
             (c->pool.items.count > 0 ||
              pl_check_room(c, pl_least_footprint(c, entry.instance.bytes), error)) &&
             pl_pool_add(&c->pool, &entry, error);
        free(entry.instance.data);
    }
    return ok;
}

bool pl_has_namesake(const pl_case *c, const pl_variant *variant) {
    for (size_t i = 0; i < c->variant_count; i++)
        if (c->variants[i].isa != variant->isa && strcmp(c->variants[i].name, variant->name) == 0)
            return true;
    return false;
}

static const char *file_of(const pl_case *c) {
    return *c->parameters ? strchr(c->parameters, '=') + 1 : c->origin;
}

void pl_case_title(const pl_case *c, char text[PL_CASE_TEXT_BYTES]) {
    const char *puzzle = c->recipe.generator->puzzle->name;
    if (!c->recipe.family && !*c->parameters)
        snprintf(text, PL_CASE_TEXT_BYTES, "%s %s", puzzle, c->origin);
    else if (!c->recipe.family)
        snprintf(text, PL_CASE_TEXT_BYTES, "%s from %.900s", puzzle, file_of(c));
    else if (*c->parameters)
        snprintf(text, PL_CASE_TEXT_BYTES, "%s %s (%.900s), size %u", puzzle, c->origin,
                 c->parameters, c->recipe.size);
    else
        snprintf(text, PL_CASE_TEXT_BYTES, "%s %s, size %u", puzzle, c->origin, c->recipe.size);
}

pl_benchmark_name pl_name_benchmark(const char *puzzle, const char *family, uint32_t size,
                                    const char *parameters, const char *seed, const char *solver,
                                    const char *isa) {
    pl_benchmark_name name;
    if (strcmp(seed, "1") == 0) seed = "";
    snprintf(name.text, sizeof name.text, "%s/%s/%u%s%s%s%s/%s%s%s", puzzle, family, size,
             *parameters ? "/" : "", parameters, *seed ? "/seed=" : "", seed, solver,
             *isa ? "/" : "", isa);
    pl_mend_utf8(name.text);
    return name;
}

void pl_case_place(const pl_case *c, size_t index, char text[PL_CASE_TEXT_BYTES]) {
    if (c->pool.items.items[index].line == 0)
        snprintf(text, PL_CASE_TEXT_BYTES, "instance %zu", index + 1);
    else
        snprintf(text, PL_CASE_TEXT_BYTES, "%.900s:%zu", file_of(c),
                 c->pool.items.items[index].line);
}
