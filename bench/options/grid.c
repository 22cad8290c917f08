#include "bench/options/grid.h"

#include <jansson.h>

pl_point pl_join_points(const pl_point *a, const pl_point *b) {
    size_t before = a->bindings.count, count = before + b->bindings.count;
    pl_binding *both = pl_keep_zeros(count + 1, sizeof *both);
    for (size_t i = 0; i < count; i++)
        both[i] = i < before ? a->bindings.items[i] : b->bindings.items[i - before];
    return (pl_point){{both, count, 0}, pl_join(a->text, ";", b->text)};
}

/* `values` has them as its keys, which keeps their order and drops a repeat. */
static bool extend(pl_grid *grid, const char *key, json_t *values, pl_error *error) {
    size_t count = grid->count * json_object_size(values);
    if (count > PL_MOST_COMBINATIONS)
        return pl_fail(error, PL_BAD_INPUT, "--set or --vary makes over %d combinations",
                       PL_MOST_COMBINATIONS);
    pl_point *points = pl_keep_zeros(count + 1, sizeof *points), *next = points;
    for (size_t i = 0; i < grid->count; i++) {
        const char *value;
        json_t *unused;
        json_object_foreach(values, value, unused) {
            pl_binding binding = {.key = pl_text("%s", key), .value = pl_text("%s", value)};
            pl_point own = {{&binding, 1, 0}, pl_text("%s=%s", key, value)};
            *next++ = pl_join_points(&grid->points[i], &own);
        }
    }
    *grid = (pl_grid){points, count};
    return true;
}

bool pl_grid_of(const pl_words *assignments, pl_grid *grid, pl_error *error) {
    static const pl_point origin = {.text = ""};
    *grid = (pl_grid){&origin, 1};
    json_t *axes = json_object(), *values;
    const char *key;
    bool ok = true;
    for (size_t i = 0; ok && i < assignments->count; i++) {
        key = pl_word_key(&assignments->items[i]);
        if (!json_object_get(axes, key)) json_object_set_new_nocheck(axes, key, json_object());
        ok = json_object_set_new_nocheck(json_object_get(axes, key),
                                         pl_word_value(&assignments->items[i]), json_true()) == 0 ||
             pl_fail_memory(error);
    }
    json_object_foreach(axes, key, values) ok = ok && extend(grid, key, values, error);
    json_decref(axes);
    return ok;
}

bool pl_check_keys_used(const pl_point *point, const char *where, pl_error *error) {
    const pl_binding *all = point->bindings.items;
    for (size_t i = 0; i < point->bindings.count; i++) {
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(all[earlier].key, all[i].key) == 0)
                return pl_fail(error, PL_BAD_INPUT, "%s is in both --set and --vary", all[i].key);
        if (!all[i].used)
            return pl_fail(error, PL_BAD_INPUT, "%s has values, but there is no {%s} in %s",
                           all[i].key, all[i].key, where);
    }
    return true;
}
