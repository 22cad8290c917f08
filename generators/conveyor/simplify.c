/* The steps by which a failure is shrunk. */
#include <string.h>

#include "generators/conveyor/judge.h"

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

pl_simplification pl_conveyor_simplify(pl_instance *instance, size_t step) {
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
