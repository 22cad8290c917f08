/* The conveyor in files: a "matrix" of arrows with "start" and "end", or a "grid" of codes, whose
 * ends are the corners unless it names others. */
#include "generators/generator.h"
#include "solvers/conveyor/conveyor.h"

extern const pl_family pl_conveyor_families[];
extern const char pl_file_conveyor_edge_cases[];
extern const pl_picture pl_conveyor_picture;
extern const pl_judge pl_conveyor_judge;

static const pl_field fields[] = {
    {"matrix", true, "row", PL_CONVEYOR_MAX_SIDE, PL_CONVEYOR_MAX_SIDE},
    {"grid", true, "row", PL_CONVEYOR_MAX_SIDE, PL_CONVEYOR_MAX_SIDE},
    {"start", false, "cell", 8, 8},
    {"end", false, "cell", 8, 8},
    {0},
};

static bool read_arrows(const pl_value *matrix, pl_conveyor *grid, pl_error *error) {
    uint8_t codes[128] = {0};
    for (int arrow = 0; arrow < PL_ARROWS; arrow++)
        codes[(int)PL_ARROW_CHARACTERS[arrow]] = (uint8_t)(arrow + 1);
    for (size_t i = 0; i < matrix->characters.count; i++) {
        char character = matrix->characters.items[i];
        if (!codes[(int)character])
            return pl_fail_item(error, matrix, i / matrix->width,
                                "'%c' at [%zu,%zu] of matrix is not an arrow (^ v < >)", character,
                                i / matrix->width, i % matrix->width);
        grid->arrows[i] = codes[(int)character] - 1;
    }
    return true;
}

static bool read_codes(const pl_value *codes, pl_conveyor *grid, pl_error *error) {
    for (size_t i = 0; i < codes->numbers.count; i++) {
        int32_t code = codes->numbers.items[i];
        if (code < 1 || code > PL_ARROWS)
            return pl_fail_item(
                error, codes, i,
                "%d at [%zu,%zu] of grid is not an arrow (1 right, 2 left, 3 down, 4 up)", code,
                i / codes->width, i % codes->width);
        grid->arrows[i] = (uint8_t)(code - 1);
    }
    return true;
}

static bool read_cell(const pl_record *record, const char *name, const pl_conveyor *grid,
                      pl_cell *cell, pl_error *error) {
    if (pl_record_find(record, "grid") && !pl_record_find(record, name)) return true;
    const pl_value *value = pl_record_need(record, name, PL_NUMBERS, "[0,2]", error);
    if (!value) return false;
    if (value->width != 2) return pl_fail_item(error, value, 0, "%s must be [row,column]", name);
    const int32_t *pair = value->numbers.items;
    *cell = (pl_cell){(uint32_t)pair[0], (uint32_t)pair[1]};
    if (cell->row < grid->rows && cell->column < grid->columns) return true;
    return pl_fail_item(error, value, 0,
                        "%s [%d,%d] is outside the grid, which runs from [0,0] to [%u,%u]", name,
                        pair[0], pair[1], grid->rows - 1, grid->columns - 1);
}

static bool read_conveyor(const pl_record *record, pl_instance *instance, const char **note,
                          pl_error *error) {
    (void)note;
    bool coded = pl_record_find(record, "grid");
    if (coded && pl_record_find(record, "matrix"))
        return pl_fail_at(error, record->file, record->line, "give matrix or grid, not both");
    const pl_value *cells =
        coded ? pl_record_need(record, "grid", PL_NUMBER_ROWS, "[[1,3],[4,2]]", error)
              : pl_record_need(record, "matrix", PL_STRINGS, "[\">v\",\"^<\"]", error);
    if (!cells) return false;
    if (cells->width == 0) return pl_fail_item(error, cells, 0, "%s is empty", cells->name);

    pl_conveyor *grid =
        pl_instance_allocate(instance, pl_conveyor_bytes(cells->rows, cells->width), error);
    if (!grid) return false;
    grid->rows = (uint32_t)cells->rows;
    grid->columns = (uint32_t)cells->width;
    grid->end = (pl_cell){grid->rows - 1, grid->columns - 1};
    return (coded ? read_codes(cells, grid, error) : read_arrows(cells, grid, error)) &&
           read_cell(record, "start", grid, &grid->start, error) &&
           read_cell(record, "end", grid, &grid->end, error);
}

static void write_conveyor(const void *instance, FILE *out) {
    const pl_conveyor *grid = instance;
    const uint8_t *arrow = grid->arrows;
    fputs("\"matrix\":[", out);
    for (uint32_t row = 0; row < grid->rows; row++) {
        fputs(row ? ",\"" : "\"", out);
        for (uint32_t column = 0; column < grid->columns; column++)
            putc_unlocked(PL_ARROW_CHARACTERS[*arrow++], out);
        fputc('"', out);
    }
    fprintf(out, "],\"start\":[%u,%u],\"end\":[%u,%u]", grid->start.row, grid->start.column,
            grid->end.row, grid->end.column);
}

const pl_generator pl_conveyor_generator = {
    .puzzle = &pl_conveyor_puzzle,
    .families = pl_conveyor_families,
    .boundary_sizes = (const uint32_t[]){1, 2, 7, 8, 9, 15, 16, 17, 32, 33, 65, 128, 129, 0},
    .edge_cases = pl_file_conveyor_edge_cases,
    .fields = fields,
    .read = read_conveyor,
    .write = write_conveyor,
    .picture = &pl_conveyor_picture,
    .judge = &pl_conveyor_judge,
};
