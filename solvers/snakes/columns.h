/* A small board's sets of squares, laid out for vector registers.
 *
 * The squares are cut into eight rows of 64 or 128, which are not the board's own rows. A set has
 * a byte for each column, and a bit of that byte for each row. So a roll slides bytes, and the
 * set is itself a table for byte shuffles. `columns` is always a constant. */
#ifndef PL_SOLVERS_SNAKES_COLUMNS_H
#define PL_SOLVERS_SNAKES_COLUMNS_H

#include "solvers/common/shuffle.h"
#include "solvers/snakes/kernels.h"

enum {
    PL_LANES = PL_VECTOR_BYTES,
    PL_ROWS = 8,
    PL_FEWER_COLUMNS = 64,
    PL_MOST_COLUMNS = PL_SMALL_BOARD / PL_ROWS,
    PL_MOST_VECTORS = PL_MOST_COLUMNS / PL_LANES,
};

/* Vector `i` of the set that holds one square. */
PL_INLINE pl_u8v pl_only(uint32_t square, uint32_t columns, size_t i) {
    static const uint8_t bit_in_the_middle[PL_ROWS][2 * PL_MOST_COLUMNS] = {
        {[PL_MOST_COLUMNS] = 1},  {[PL_MOST_COLUMNS] = 2},  {[PL_MOST_COLUMNS] = 4},
        {[PL_MOST_COLUMNS] = 8},  {[PL_MOST_COLUMNS] = 16}, {[PL_MOST_COLUMNS] = 32},
        {[PL_MOST_COLUMNS] = 64}, {[PL_MOST_COLUMNS] = 128}};
    const uint8_t *middle = bit_in_the_middle[square / columns] + PL_MOST_COLUMNS;
    return (pl_u8v)pl_load(middle - square % columns + i * PL_LANES);
}

/* Vector `i` of the squares one to six after those of a set. */
PL_INLINE pl_u8v pl_six_after(const pl_u8v *set, uint32_t columns, size_t i) {
    pl_u8v own = set[i], last = set[columns / PL_LANES - 1];
    pl_u8v before = i > 0 ? set[i - 1] : last + last;
    return (PL_SLIDE(before, own, PL_LANES - 1) | PL_SLIDE(before, own, PL_LANES - 2)) |
           (PL_SLIDE(before, own, PL_LANES - 3) | PL_SLIDE(before, own, PL_LANES - 4)) |
           (PL_SLIDE(before, own, PL_LANES - 5) | PL_SLIDE(before, own, PL_LANES - 6));
}

PL_INLINE pl_u8v pl_six_before(const pl_u8v *set, uint32_t columns, size_t i) {
    pl_u8v own = set[i], after = i + 1 < columns / PL_LANES ? set[i + 1] : set[0] >> 1;
    return (PL_SLIDE(own, after, 1) | PL_SLIDE(own, after, 2)) |
           (PL_SLIDE(own, after, 3) | PL_SLIDE(own, after, 4)) |
           (PL_SLIDE(own, after, 5) | PL_SLIDE(own, after, 6));
}

/* How many of the board's squares are in the set. */
PL_INLINE uint64_t pl_count_squares(const pl_snakes *board, const pl_u8v *set, uint32_t columns) {
    uint8_t bytes[PL_MOST_COLUMNS];
    for (size_t i = 0; i < columns / PL_LANES; i++) pl_store(bytes + i * PL_LANES, (pl_u64v)set[i]);
    uint64_t count = 0;
    for (uint32_t square = 0; square < pl_snakes_squares(board); square++)
        count += bytes[square % columns] >> square / columns & 1;
    return count;
}

/* Returns the entries that follow the board's whole vectors, copied to `room` and filled up with
 * jumps to the last square. Those are harmless, as a roll that passes that square can land on it.
 */
PL_INLINE const int32_t *pl_padded_tail(const pl_snakes *board, int32_t room[2 * PL_LANES]) {
    size_t squares = pl_snakes_squares(board);
    for (size_t i = 0; i < PL_LANES; i++) room[PL_LANES + i] = (int32_t)squares - 1;
    /* A copy of constant size is several times quicker. */
    if (squares >= PL_LANES)
        memcpy(room, board->jumps + squares - PL_LANES, PL_LANES * sizeof *room);
    else
        memcpy(room + PL_LANES - squares, board->jumps, squares * sizeof *room);
    return room + PL_LANES - squares % PL_LANES;
}

#endif
