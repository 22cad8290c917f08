/* The board in files: "board" lists its rows from the top, and numbers the squares from 1. */
#include "generators/generator.h"
#include "generators/snakes/layout.h"

extern const pl_family pl_snakes_families[];
extern const char pl_file_snakes_edge_cases[];
extern const pl_picture pl_snakes_picture;
extern const pl_judge pl_snakes_judge;

static const pl_field fields[] = {
    {"board", true, "row", PL_SNAKES_MAX_SIDE, PL_SNAKES_MAX_SIDE},
    {0},
};

static bool read_square(const pl_value *rows, size_t row, size_t column, pl_snakes *board,
                        pl_error *error) {
    size_t item = row * rows->width + column, square = pl_square_at(board->side, row, column);
    int32_t to = rows->numbers.items[item], last = (int32_t)pl_snakes_squares(board);
    board->jumps[square] = to > 0 ? to - 1 : PL_NO_JUMP;
    if (to == -1) return true;
    if (to > last)
        return pl_fail_item(error, rows, item,
                            "%d at [%zu,%zu] of board is beyond the last square, %d", to, row,
                            column, last);
    if (to < 1)
        return pl_fail_item(error, rows, item,
                            "%d at [%zu,%zu] of board is neither -1 nor a square from 1 to %d", to,
                            row, column, last);
    if (square + 1 == (size_t)last && to != last)
        return pl_fail_item(error, rows, item,
                            "a jump leaves the last square: [%zu,%zu] of board is %d, not -1", row,
                            column, to);
    return true;
}

static bool read_snakes(const pl_record *record, pl_instance *instance, const char **note,
                        pl_error *error) {
    (void)note;
    const pl_value *rows =
        pl_record_need(record, "board", PL_NUMBER_ROWS, "[[-1,-1],[-1,3]]", error);
    if (!rows) return false;
    size_t side = rows->rows;
    if (rows->width != side)
        return pl_fail_at(error, rows->file, rows->line,
                          "board is not square: it is %zu rows by %zu columns", side, rows->width);
    if (side < PL_SNAKES_MIN_SIDE)
        return pl_fail_at(error, rows->file, rows->line,
                          "board is too small: its side is %zu, and the least is %d", side,
                          PL_SNAKES_MIN_SIDE);

    pl_snakes *board = pl_instance_allocate(instance, pl_snakes_bytes(side), error);
    if (!board) return false;
    board->side = (uint32_t)side;
    for (size_t row = 0; row < side; row++)
        for (size_t column = 0; column < side; column++)
            if (!read_square(rows, row, column, board, error)) return false;
    return true;
}

static void write_snakes(const void *instance, FILE *out) {
    const pl_snakes *board = instance;
    fputs("\"board\":[", out);
    for (size_t row = 0; row < board->side; row++) {
        fputs(row ? ",[" : "[", out);
        for (size_t column = 0; column < board->side; column++) {
            fprintf(out, column ? ",%d" : "%d", pl_number_at(board, row, column));
        }
        fputc(']', out);
    }
    fputc(']', out);
}

const pl_generator pl_snakes_generator = {
    .puzzle = &pl_snakes_puzzle,
    .families = pl_snakes_families,
    .boundary_sizes = (const uint32_t[]){2, 3, 5, 6, 8, 9, 11, 12, 16, 17, 32, 33, 48, 0},
    .edge_cases = pl_file_snakes_edge_cases,
    .fields = fields,
    .read = read_snakes,
    .write = write_snakes,
    .picture = &pl_snakes_picture,
    .judge = &pl_snakes_judge,
};
