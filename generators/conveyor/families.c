/* The conveyor's families, all on square grids but `ribbon`. */
#include <string.h>

#include "generators/generator.h"
#include "solvers/conveyor/conveyor.h"

enum { AGAINST_SHARE };
enum { BROKEN_SHARE };
enum { RIBBON_WIDTH = AGAINST_SHARE + 1 };
enum { POCKET_SIDE };

static pl_conveyor *rectangle(uint32_t rows, uint32_t columns, pl_instance *instance,
                              pl_error *error) {
    pl_conveyor *grid = pl_instance_allocate(instance, pl_conveyor_bytes(rows, columns), error);
    if (grid) {
        grid->rows = rows;
        grid->columns = columns;
        grid->end = (pl_cell){rows - 1, columns - 1};
    }
    return grid;
}

static pl_conveyor *corner_to_corner(uint32_t side, pl_instance *instance, pl_error *error) {
    return rectangle(side, side, instance, error);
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

static void blow(const pl_recipe *recipe, pl_random *random, pl_conveyor *grid) {
    static const uint8_t arrows[2][2] = {{PL_RIGHT, PL_DOWN}, {PL_LEFT, PL_UP}};
    for (uint32_t i = 0, cells = pl_conveyor_cells(grid); i < cells; i++) {
        bool against = pl_random_chance(random, recipe->values[AGAINST_SHARE]);
        grid->arrows[i] = arrows[against][pl_random_below(random, 2)];
    }
}

static bool make_headwind(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                          pl_error *error) {
    pl_conveyor *grid = corner_to_corner(recipe->size, instance, error);
    if (grid) blow(recipe, random, grid);
    return grid;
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

/* Clockwise round the cell's ring, and into the next ring just before the circuit closes. */
static uint8_t spiral_arrow(uint32_t side, pl_cell cell) {
    uint32_t top = cell.row, left = cell.column, bottom = side - 1 - top, right = side - 1 - left;
    if (top <= left + 1 && top < right && top <= bottom) return PL_RIGHT;
    if (right < bottom && right <= left) return PL_DOWN;
    return bottom < left ? PL_LEFT : PL_UP;
}

static bool make_spiral(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                        pl_error *error) {
    uint32_t side = recipe->size;
    pl_conveyor *grid = corner_to_corner(side, instance, error);
    if (!grid) return false;
    for (uint32_t i = 0; i < side * side; i++)
        grid->arrows[i] = pl_random_chance(random, recipe->values[BROKEN_SHARE])
                              ? (uint8_t)pl_random_below(random, PL_ARROWS)
                              : spiral_arrow(side, (pl_cell){i / side, i % side});
    grid->end = (pl_cell){side / 2, (side - 1) / 2};
    return true;
}

static bool make_ribbon(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                        pl_error *error) {
    uint64_t asked = recipe->values[RIBBON_WIDTH];
    uint32_t length = recipe->size, width = asked < length ? (uint32_t)asked : length;
    bool tall = pl_random_below(random, 2);
    pl_conveyor *grid = rectangle(tall ? length : width, tall ? width : length, instance, error);
    if (grid) blow(recipe, random, grid);
    return grid;
}

static const char *ribbon_refusal(const pl_recipe *recipe) {
    return recipe->values[RIBBON_WIDTH] == 0 ? "a ribbon's width is at least 1" : NULL;
}

static bool make_drain(const pl_recipe *recipe, pl_random *random, pl_instance *instance,
                       pl_error *error) {
    uint32_t side = recipe->size;
    uint64_t pocket = recipe->values[POCKET_SIDE];
    pl_conveyor *grid = corner_to_corner(side, instance, error);
    if (!grid) return false;
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t row = i / side, column = i % side;
        bool down = column + 1 == side || (row + 1 < side && pl_random_below(random, 2));
        if (row < pocket && column < pocket)
            grid->arrows[i] = down ? PL_UP : PL_LEFT;
        else
            grid->arrows[i] = down ? PL_DOWN : PL_RIGHT;
    }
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
    {"spiral",
     "one belt winds to the centre, broken here and there",
     {{"broken", PL_SHARE, PL_PERCENT(1) / 10}},
     make_spiral,
     NULL},
    {"ribbon",
     "a long thin grid, against the wind",
     {{"against", PL_SHARE, PL_PERCENT(100)}, {"width", PL_COUNT, 4}},
     make_ribbon,
     ribbon_refusal},
    {"drain",
     "every belt leads to the end, but for a pocket around the start",
     {{"pocket", PL_COUNT, 8}},
     make_drain,
     NULL},
    {0},
};
