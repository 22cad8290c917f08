/* Instances that trip solutions. */
#include "generators/conveyor/judge.h"

static pl_cell any_cell(pl_random *random, const pl_conveyor *grid) {
    uint32_t index = pl_random_below(random, pl_conveyor_cells(grid));
    return (pl_cell){index / grid->columns, index % grid->columns};
}

/* Lays a belt of long straight runs from the start, never across itself. It is free to ride, so the
 * cheapest way tends to follow it, back and forth. `laid` is in an arrow's spare bit. */
static void lay_belt(pl_random *random, pl_conveyor *grid) {
    const uint8_t laid = PL_ARROWS;
    pl_cell cell = grid->start;
    uint32_t arrow = pl_random_below(random, PL_ARROWS), turning = 2 + pl_random_below(random, 30);
    for (int blocked = 0; blocked < 16;) {
        if (blocked || pl_random_below(random, turning) == 0)
            arrow = pl_random_below(random, PL_ARROWS);
        pl_cell next = pl_cell_step(cell, (int)arrow);
        blocked = !pl_cell_inside(grid, next) || grid->arrows[pl_conveyor_index(grid, next)] >= laid
                      ? blocked + 1
                      : 0;
        if (blocked) continue;
        grid->arrows[pl_conveyor_index(grid, cell)] = (uint8_t)(arrow | laid);
        cell = next;
    }
    for (uint32_t i = 0; i < pl_conveyor_cells(grid); i++) grid->arrows[i] %= PL_ARROWS;
}

static uint32_t any_side(pl_random *random, uint32_t most) {
    return pl_random_below(random, 12) ? 1 + pl_random_below(random, most) : most;
}

bool pl_conveyor_awkward(pl_random *random, uint32_t percent, pl_instance *instance,
                         pl_error *error) {
    uint32_t most = 4 + (LONGEST_SIDE - 4) * percent * percent * percent / 1000000;
    uint32_t rows = any_side(random, most), columns = any_side(random, most);
    pl_conveyor *grid = pl_instance_allocate(instance, pl_conveyor_bytes(rows, columns), error);
    if (!grid) return false;
    grid->rows = rows;
    grid->columns = columns;
    grid->end = (pl_cell){rows - 1, columns - 1};
    if (pl_random_below(random, 2)) {
        grid->start = any_cell(random, grid);
        grid->end = any_cell(random, grid);
    }
    /* The low bit turns an arrow left or up. */
    uint32_t against = pl_random_below(random, 4),
             favourite = pl_random_below(random, 4 * PL_ARROWS);
    for (uint32_t i = 0; i < rows * columns; i++) {
        uint32_t arrow = pl_random_below(random, PL_ARROWS);
        arrow |= pl_random_below(random, 3) < against;
        grid->arrows[i] =
            (uint8_t)(favourite < PL_ARROWS && pl_random_below(random, 16) ? favourite : arrow);
    }
    if (pl_random_below(random, 2)) lay_belt(random, grid);
    return true;
}

/* Moves an end, or turns a rectangle's arrows one way. */
bool pl_conveyor_mutate(pl_random *random, pl_instance *instance, pl_error *error) {
    (void)error;
    pl_conveyor *grid = instance->data;
    pl_cell first = any_cell(random, grid);
    uint32_t kind = pl_random_below(random, 2 * PL_ARROWS),
             height = 1 + pl_random_below(random, grid->rows);
    uint32_t width = 1 + pl_random_below(random, grid->columns);
    if (kind >= PL_ARROWS) {
        pl_cell *end = kind % 2 ? &grid->start : &grid->end;
        /* Corners stay, for the function that knows no other ends. */
        if (grid->start.row + grid->start.column > 0) *end = first;
        return true;
    }
    for (uint32_t row = 0; row < height; row++)
        for (uint32_t column = 0; column < width; column++)
            grid->arrows[pl_conveyor_index(
                grid, (pl_cell){(first.row + row) % grid->rows,
                                (first.column + column) % grid->columns})] = (uint8_t)kind;
    return true;
}
