/* A small grid as diagonal lines of blocks, which are read as they are needed.
 *
 * The grid is mirrored so that the end lies below and right of the start, and cut into blocks of
 * 2 x 2 cells, numbered row by row. Blocks with the same row + column form a line, which has a byte
 * for each column of blocks. Cells beyond the grid's edge have no arrow. They may be reached, but
 * never shorten a path. */
#ifndef PL_SOLVERS_CONVEYOR_LINES_H
#define PL_SOLVERS_CONVEYOR_LINES_H

#include "solvers/common/arena.h"
#include "solvers/common/lanes.h"
#include "solvers/common/shuffle.h"
#include "solvers/conveyor/kernels.h"

enum {
    LINE_BYTES = 64,
    VECTORS = LINE_BYTES / PL_VECTOR_BYTES,
    CELLS = 4,
    UNREACHED = UINT8_MAX - 1
};

_Static_assert((int)PL_LONGEST_SWEPT_SIDE <= 2 * (int)LINE_BYTES &&
                   2 * (PL_LONGEST_SWEPT_SIDE - 1) <= UNREACHED,
               "a line holds a row of blocks, and a byte holds any cost");

#define EACH_VECTOR(v) PL_EACH (v, VECTORS)
#define EACH_CELL(cell) PL_EACH (cell, CELLS)

typedef struct {
    pl_u8v costs[VECTORS][CELLS];
    pl_byte_flags tolls[VECTORS][CELLS][PL_ARROWS]; /* for leaving each cell each way */
    pl_u8v inside[VECTORS];                         /* all ones for a block of the grid */
    uint32_t used;                                  /* bit v is set if vector v has one */
} line;

/* A row of blocks, with each block's four arrows in a byte. */
typedef struct {
    pl_u8v vectors[VECTORS];
} block_row;

/* A line takes column c from the row that is c before it. That delay is made up of c's three digits
 * in base four, a stage for each. */
enum { STAGES = 3, LONGEST_DELAY = 48 };

typedef struct {
    const pl_conveyor *grid;
    bool mirror_rows, mirror_columns;
    line *lines; /* one before the first stands for any that is not open */
    block_row *stages[STAGES];
    int32_t count, opened;
} field;

static field lay_out(const pl_conveyor *grid, pl_arena *arena) {
    field f = {.grid = grid, .count = (int32_t)((grid->rows - 1) / 2 + (grid->columns + 1) / 2)};
    f.mirror_rows = grid->end.row < grid->start.row;
    f.mirror_columns = grid->end.column < grid->start.column;
    f.lines = pl_take(arena, (size_t)f.count + 1, sizeof *f.lines);
    for (int stage = 0; stage < STAGES; stage++)
        f.stages[stage] = pl_take(arena, (size_t)f.count + LONGEST_DELAY, sizeof(block_row));
    return f;
}

PL_INLINE line *line_at(const field *f, int32_t number) {
    return &f->lines[number + 1];
}

PL_INLINE pl_cell mirrored(const field *f, pl_cell cell) {
    return (pl_cell){f->mirror_rows ? f->grid->rows - 1 - cell.row : cell.row,
                     f->mirror_columns ? f->grid->columns - 1 - cell.column : cell.column};
}

PL_INLINE int32_t line_of(const field *f, pl_cell cell) {
    return (int32_t)(mirrored(f, cell).row / 2 + mirrored(f, cell).column / 2);
}

PL_INLINE uint8_t *cost_of(const field *f, pl_cell cell) {
    pl_cell at = mirrored(f, cell);
    pl_u8v *costs = line_at(f, line_of(f, cell))->costs[at.column / 2 / PL_VECTOR_BYTES];
    return (uint8_t *)&costs[at.row % 2 * 2 + at.column % 2] + at.column / 2 % PL_VECTOR_BYTES;
}

/* A row of the mirrored grid. What follows its end is some other arrow. */
PL_INLINE void read_row(const field *f, uint32_t row, pl_u8v arrows[2 * VECTORS]) {
    ptrdiff_t width = f->grid->columns, first = mirrored(f, (pl_cell){row, 0}).row * width;
    const uint8_t *all = f->grid->arrows;
    if (!f->mirror_columns) {
        PL_EACH (v, 2 * VECTORS)
            arrows[v] = pl_load_bytes_below(all, first + (ptrdiff_t)v * PL_VECTOR_BYTES,
                                            pl_conveyor_cells(f->grid));
        return;
    }
    uint8_t reversed[2 * LINE_BYTES] = {0};
    for (ptrdiff_t column = 0; column < width; column++)
        reversed[column] = all[first + width - 1 - column];
    PL_EACH (v, 2 * VECTORS) arrows[v] = (pl_u8v)pl_load(reversed + (size_t)v * PL_VECTOR_BYTES);
}

PL_INLINE void read_blocks(const field *f, uint32_t number, block_row *to) {
    pl_u8v upper[2 * VECTORS], lower[2 * VECTORS];
    pl_u16v blocks[2 * VECTORS];
    read_row(f, 2 * number, upper);
    read_row(f, 2 * number + (2 * number + 1 < f->grid->rows), lower);
    PL_EACH (v, 2 * VECTORS) {
        pl_u16v both = (pl_u16v)upper[v] | (pl_u16v)lower[v] << 4;
        blocks[v] = both | both >> 6;
    }
    for (size_t v = 0; v < VECTORS; v++)
        to->vectors[v] = pl_low_bytes(blocks[2 * v], blocks[2 * v + 1]);
}

PL_INLINE pl_u8v columns_in(int v) {
    return pl_byte_numbers() + (uint8_t)(v * PL_VECTOR_BYTES);
}

/* Takes each column from as many rows before `own` as its digit for this stage is worth. */
PL_INLINE pl_u8v delayed(const block_row *own, int stage, int v) {
    pl_u8v bytes = {0};
    PL_EACH (digit, 4) {
        pl_u8v taken = (pl_u8v)((columns_in(v) >> 2 * stage & 3) == (uint8_t)digit);
        bytes |= own[-(digit << 2 * stage)].vectors[v] & taken;
    }
    return bytes;
}

/* All ones where a line's block has this cell in the grid. */
PL_INLINE pl_u8v inside_grid(const field *f, int32_t number, int cell, int v) {
    uint8_t rows = (uint8_t)((f->grid->rows + 1 - (uint32_t)cell / 2) / 2);
    uint8_t columns = (uint8_t)((f->grid->columns + 1 - (uint32_t)cell % 2) / 2);
    return (pl_u8v)((columns_in(v) < columns) & ((uint8_t)number - columns_in(v) < rows));
}

PL_INLINE void open_line(field *f) {
    int32_t number = f->opened++, at = LONGEST_DELAY + number;
    if (2 * (uint32_t)number < f->grid->rows) read_blocks(f, (uint32_t)number, &f->stages[0][at]);
    PL_EACH (stage, STAGES - 1)
        EACH_VECTOR (v)
            f->stages[stage + 1][at].vectors[v] = delayed(&f->stages[stage][at], stage, v);
    line *to = line_at(f, number);
    to->used = 0;
    EACH_VECTOR (v) {
        pl_u8v blocks = delayed(&f->stages[STAGES - 1][at], STAGES - 1, v);
        to->inside[v] = inside_grid(f, number, 0, v);
        to->used |= (uint32_t)(VECTORS == 1 || pl_any((pl_u64v)to->inside[v])) << v;
        EACH_CELL (cell) {
            pl_u8v arrows = (blocks & (uint8_t)(3 << 2 * cell)) | ~inside_grid(f, number, cell, v);
            PL_EACH (arrow, PL_ARROWS) {
                bool mirror = arrow < PL_DOWN ? f->mirror_columns : f->mirror_rows;
                to->tolls[v][cell][arrow ^ mirror] =
                    pl_flag_unequal(arrows, (uint8_t)(arrow << 2 * cell));
            }
            to->costs[v][cell] = (pl_u8v){0} + UNREACHED;
        }
    }
}

PL_INLINE void start_field(field *f) {
    line *none = line_at(f, -1);
    memset(none, 0, sizeof *none);
    memset(none->costs, UNREACHED, sizeof none->costs);
}

#endif
