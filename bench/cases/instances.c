#include "bench/cases/instances.h"

#include "bench/cases/footprint.h"
#include "bench/system/interrupt.h"

enum { POOL_STATES = 1000000, FEWEST_INSTANCES = 4, MOST_DEFAULT_INSTANCES = 1024 };

uint32_t pl_default_count(const pl_recipe *recipe) {
    uint64_t count = POOL_STATES / recipe->generator->puzzle->states(recipe->size);
    if (count < FEWEST_INSTANCES) return FEWEST_INSTANCES;
    return count > MOST_DEFAULT_INSTANCES ? MOST_DEFAULT_INSTANCES : (uint32_t)count;
}

bool pl_instances_fill(pl_instances *in, pl_error *error) {
    bool ok = true;
    while (ok && in->pool.items.count < in->count) {
        pl_given given = {.generator = in->recipe.generator};
        ok = pl_not_interrupted(error) &&
             pl_generate(&in->recipe, in->pool.items.count, &given.instance, error) &&
             (in->pool.items.count > 0 ||
              pl_check_room(in, pl_least_footprint(in, given.instance.bytes), error)) &&
             pl_pool_add(&in->pool, &given, error);
        free(given.instance.data);
    }
    return ok;
}

void pl_instances_release(pl_instances *in) {
    if (!in || !in->recipe.family) return;
    pl_pool_free(&in->pool);
    in->answered = false;
}

static const char *file_of(const pl_instances *in) {
    return *in->parameters ? strchr(in->parameters, '=') + 1 : in->origin;
}

const char *pl_instances_title(const pl_instances *in) {
    const char *puzzle = in->recipe.generator->puzzle->name;
    if (!pl_instances_are_drawn(in) && !*in->parameters)
        return pl_text("%s %s", puzzle, in->origin);
    if (!pl_instances_are_drawn(in)) return pl_text("%s from %s", puzzle, file_of(in));
    if (*in->parameters)
        return pl_text("%s %s (%s), size %u", puzzle, in->origin, in->parameters, in->recipe.size);
    return pl_text("%s %s, size %u", puzzle, in->origin, in->recipe.size);
}

const char *pl_instance_place(const pl_instances *in, size_t index) {
    if (in->pool.items.items[index].line == 0 || pl_instances_are_drawn(in))
        return pl_text("instance %zu", index + 1);
    return pl_text("%s:%zu", file_of(in), in->pool.items.items[index].line);
}
