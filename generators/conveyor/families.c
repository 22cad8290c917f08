/* The conveyor's families, all on square grids. */
#include <string.h>

#include "generators/generator.h"
#include "solvers/conveyor/conveyor.h"

enum { AGAINST_SHARE };

static pl_conveyor *corner_to_corner(uint32_t side, pl_instance *instance, pl_error *error) {
    pl_conveyor *grid = pl_instance_allocate(instance, pl_conveyor_bytes(side, side), error);
    if (grid) {
        grid->rows = grid->columns = side;
        grid->end = (pl_cell){side - 1, side - 1};
    }
    return grid;
}

static bool make_uniform(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                         pl_error *error) {
    pl_conveyor *grid = corner_to_corner(recipe->size, instance, error);
    if (!grid) return false;
    for (uint32_t i = 0, cells = pl_conveyor_cells(grid); i < cells; i++)
        grid->arrows[i] = (uint8_t)pl_random_below(random, PL_ARROWS);
    return true;
}

/* Two statements, since C leaves the order of an initialiser's draws open. */
static pl_cell random_cell(pl_random *random, uint32_t side) {
    pl_cell cell;
    cell.row = pl_random_below(random, side);
    cell.column = pl_random_below(random, side);
    return cell;
}

static bool make_scattered(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                           pl_error *error) {
    if (!make_uniform(recipe, random, instance, error)) return false;
    pl_conveyor *grid = instance->data;
    grid->start = random_cell(random, recipe->size);
    grid->end = random_cell(random, recipe->size);
    return true;
}

static bool make_headwind(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                          pl_error *error) {
    static const uint8_t arrows[2][2] = {{PL_RIGHT, PL_DOWN}, {PL_LEFT, PL_UP}};
    pl_conveyor *grid = corner_to_corner(recipe->size, instance, error);
    if (!grid) return false;
    for (uint32_t i = 0, cells = pl_conveyor_cells(grid); i < cells; i++) {
        bool against = pl_random_chance(random, recipe->values[AGAINST_SHARE]);
        grid->arrows[i] = arrows[against][pl_random_below(random, 2)];
    }
    return true;
}

static bool make_serpentine(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                            pl_error *error) {
    uint32_t side = recipe->size;
    pl_conveyor *grid = corner_to_corner(side, instance, error);
    if (!grid) return false;
    bool rightward = pl_random_below(random, 2);
    for (size_t row = 0; row < side; row++, rightward = !rightward) {
        uint8_t *arrows = grid->arrows + row * side;
        memset(arrows, rightward ? PL_RIGHT : PL_LEFT, side);
        if (row + 1 < side) arrows[rightward ? side - 1 : 0] = PL_DOWN;
    }
    grid->start.column = pl_random_below(random, side);
    grid->end.column = pl_random_below(random, side);
    return true;
}

const pl_family pl_conveyor_families[] = {
    {"uniform", "random arrows, corner to corner", {{0}}, make_uniform, NULL},
    {"scattered", "random arrows, random start and end", {{0}}, make_scattered, NULL},
    {"headwind",
     "most arrows point away from the end",
     {{"against", PL_SHARE, PL_PERCENT(80)}},
     make_headwind,
     NULL},
    {"serpentine", "one belt winds through every row; always 0", {{0}}, make_serpentine, NULL},
    {0},
};
