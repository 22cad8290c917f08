#include "generators/judge.h"

#include <string.h>

#include "solvers/conveyor/moves.h"

enum { LONGEST_SIDE = 100 };

static bool fill_cell(pl_argument *argument, pl_cell cell) {
    int *pair = pl_argument_allocate(argument, 1, 2);
    if (!pair) return false;
    pair[0] = (int)cell.row;
    pair[1] = (int)cell.column;
    return true;
}

static bool fill_arrows(const void *instance, pl_argument *arguments) {
    const pl_conveyor *grid = instance;
    char *matrix = pl_argument_allocate(&arguments[0], grid->rows, grid->columns);
    for (uint32_t i = 0; matrix && i < pl_conveyor_cells(grid); i++)
        matrix[i] = PL_ARROW_CHARACTERS[grid->arrows[i]];
    return matrix && fill_cell(&arguments[1], grid->start) && fill_cell(&arguments[2], grid->end);
}

static bool fill_codes(const void *instance, pl_argument *arguments) {
    const pl_conveyor *grid = instance;
    int *codes = pl_argument_allocate(&arguments[0], grid->rows, grid->columns);
    for (uint32_t i = 0; codes && i < pl_conveyor_cells(grid); i++) codes[i] = grid->arrows[i] + 1;
    return codes;
}

static const char *not_between_corners(const void *instance) {
    const pl_conveyor *grid = instance;
    bool corners = pl_conveyor_index(grid, grid->start) == 0 &&
                   pl_conveyor_index(grid, grid->end) + 1 == pl_conveyor_cells(grid);
    return corners ? NULL : "minCost always goes from the top left to the bottom right";
}

static const char *beyond_limits(const void *instance) {
    const pl_conveyor *grid = instance;
    return grid->rows > LONGEST_SIDE || grid->columns > LONGEST_SIDE
               ? "the judge's grids are at most 100 a side"
               : NULL;
}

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

static bool awkward(pl_random *random, uint32_t percent, pl_instance *instance, pl_error *error) {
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

/* Where a row or column ends up, once a span of them is cut from `count`. */
static uint32_t after_cut(uint32_t place, pl_span cut, uint32_t count) {
    size_t moved = place < cut.first                ? place
                   : place < cut.first + cut.length ? cut.first
                                                    : place - cut.length;
    return (uint32_t)(moved < count - cut.length ? moved : count - cut.length - 1);
}

static pl_simplification cut_out(pl_instance *instance, pl_span rows, pl_span columns) {
    pl_conveyor *grid = instance->data;
    if (rows.length == grid->rows || columns.length == grid->columns) return PL_NOT_THIS_STEP;
    size_t kept = 0;
    for (size_t i = 0; i < pl_conveyor_cells(grid); i++)
        if (i / grid->columns - rows.first >= rows.length &&
            i % grid->columns - columns.first >= columns.length)
            grid->arrows[kept++] = grid->arrows[i];
    pl_cell *ends[] = {&grid->start, &grid->end};
    for (int i = 0; i < 2; i++)
        *ends[i] = (pl_cell){after_cut(ends[i]->row, rows, grid->rows),
                             after_cut(ends[i]->column, columns, grid->columns)};
    grid->rows -= (uint32_t)rows.length;
    grid->columns -= (uint32_t)columns.length;
    instance->bytes = pl_conveyor_bytes(grid->rows, grid->columns);
    return PL_SIMPLER;
}

static pl_simplification simplify(pl_instance *instance, size_t step) {
    pl_conveyor *grid = instance->data;
    pl_span span, none = {0, 0};
    if (pl_span_for_step(grid->rows, &step, &span)) return cut_out(instance, span, none);
    if (pl_span_for_step(grid->columns, &step, &span)) return cut_out(instance, none, span);
    if (!pl_span_for_step(pl_conveyor_cells(grid), &step, &span)) return PL_NO_MORE_STEPS;
    bool changed = false;
    for (size_t i = span.first; i < span.first + span.length; i++)
        changed |= grid->arrows[i] != PL_RIGHT;
    memset(grid->arrows + span.first, PL_RIGHT, span.length);
    return changed ? PL_SIMPLER : PL_NOT_THIS_STEP;
}

static const pl_signature signatures[] = {
    {"conveyorBelt",
     {{"matrix", PL_STRINGS}, {"start", PL_NUMBERS}, {"end", PL_NUMBERS}},
     NULL,
     fill_arrows},
    {"minCost", {{"grid", PL_NUMBER_ROWS}}, not_between_corners, fill_codes},
    {0},
};

const pl_judge pl_conveyor_judge = {signatures, beyond_limits, awkward, simplify};
