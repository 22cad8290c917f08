/* Searches back from the end, with every square asking at once whether it leads somewhere near.
 *
 * A square is near if it is within the moves made so far of the last. A landing is good if its
 * move ends on a near square, and the six squares before a good landing are near after one more
 * move. Pushing along jumps scatters bits one by one, but pulling is a table look-up, which byte
 * shuffles do for a vector of squares. A move costs the same however many squares jump, so this
 * wins where many do and loses where the way is long. It declines a board that does not fit
 * in registers. */
#include "solvers/snakes/columns.h"

/* Where the moves end that land on a vector of squares. */
typedef struct {
    pl_u8v column, row_bit;
} ends;

PL_INLINE ends find_ends(const int32_t *jumps, size_t first, uint32_t columns) {
    static const pl_u8v row_bits = {1, 2, 4, 8, 16, 32, 64, 128};
    pl_u8v column, row;
    pl_divide(jumps, columns, &column, &row);
    /* A plain square's -1 left every bit set, and that square's move ends where it landed. */
    pl_u8v plain = (pl_u8v)(row == 0xff);
    column &= ~plain | (pl_byte_numbers() + (uint8_t)(first % columns));
    row &= ~plain | (uint8_t)(first / columns);
    return (ends){column, pl_look_up(&row_bits, 16, row)};
}

/* Returns how many vectors hold the board. */
PL_INLINE size_t find_all_ends(const pl_snakes *board, uint32_t columns, ends *all) {
    size_t squares = pl_snakes_squares(board), whole = squares / PL_LANES;
    int32_t room[2 * PL_LANES];
    const int32_t *tail = pl_padded_tail(board, room);
#pragma GCC unroll 32
    for (size_t i = 0; i < PL_ROWS * columns / PL_LANES; i++) {
        if (i == whole) break;
        all[i] = find_ends(board->jumps + i * PL_LANES, i * PL_LANES, columns);
    }
    if (squares % PL_LANES == 0) return whole;
    all[whole] = find_ends(tail, whole * PL_LANES, columns);
    return whole + 1;
}

PL_INLINE pl_u8v bit_of_row(size_t row) {
    static const uint32_t bits[PL_ROWS] = {0x01010101, 0x02020202, 0x04040404, 0x08080808,
                                           0x10101010, 0x20202020, 0x40404040, 0x80808080};
    return (pl_u8v)((pl_u32v){0} + bits[row]);
}

PL_INLINE pl_u8v are_near(ends e, const pl_u8v *near, uint32_t columns) {
    return (pl_u8v)((pl_look_up(near, columns, e.column) & e.row_bit) == e.row_bit);
}

PL_INLINE void add_good_landings(const ends *all, size_t count, const pl_u8v *near,
                                 uint32_t columns, pl_u8v *good) {
    size_t vectors = columns / PL_LANES;
#pragma GCC unroll 32
    for (size_t i = 0; i < PL_ROWS * vectors; i++) {
        if (i == count) break;
        good[i % vectors] |= are_near(all[i], near, columns) & bit_of_row(i / vectors);
    }
}

/* A row whose landings are all good need not ask again. Returns how many vectors still must. */
PL_INLINE size_t retire_top_rows(const pl_u8v *good, uint32_t columns, size_t count) {
    size_t vectors = columns / PL_LANES, row = (count - 1) / vectors;
    pl_u8v every = good[0];
    for (size_t i = 1; i < vectors; i++) every &= good[i];
    for (; row > 0 && !pl_any((pl_u64v)(~every & bit_of_row(row))); row--) count = row * vectors;
    return count;
}

/* Adds the six squares before each good landing, and returns whether any of them is new. */
PL_INLINE bool roll_back(const pl_u8v *good, uint32_t columns, pl_u8v *near) {
    pl_u8v gained = {0};
    for (size_t i = 0; i < columns / PL_LANES; i++) {
        pl_u8v before = pl_six_before(good, columns, i);
        gained |= before & ~near[i];
        near[i] |= before;
    }
    return pl_any((pl_u64v)gained);
}

PL_INLINE int32_t spread(const pl_snakes *board, uint32_t columns, int32_t most_moves,
                         pl_u8v *near) {
    const pl_u8v first_landings = {0, 1, 1, 1, 1, 1, 1};
    ends all[PL_ROWS * PL_MOST_VECTORS];
    pl_u8v good[PL_MOST_VECTORS];
    size_t count = find_all_ends(board, columns, all), vectors = columns / PL_LANES;
    for (size_t i = 0; i < vectors; i++) {
        near[i] = pl_only(pl_snakes_squares(board) - 1, columns, i);
        /* Landings beyond the board count as good, like those that pad its last vector. */
        good[i] = (pl_u8v){0} | (uint8_t)(0xff << (count + vectors - 1 - i) / vectors);
    }
    for (int32_t moves = 1;; moves++) {
        if (pl_any((pl_u64v)(are_near(all[0], near, columns) & first_landings))) return moves;
        if (moves == most_moves) return PL_SNAKES_GAVE_UP;
        add_good_landings(all, count, near, columns, good);
        if (!roll_back(good, columns, near)) return PL_NO_PATH;
        count = retire_top_rows(good, columns, count);
    }
}

PL_INLINE int32_t search(const pl_snakes *board, uint32_t columns, int32_t most_moves,
                         uint64_t *states) {
    pl_u8v near[PL_MOST_VECTORS];
    int32_t answer = spread(board, columns, most_moves, near);
    if (states) *states = pl_count_squares(board, near, columns);
    return answer;
}

int32_t PL_THIS_ISA(pl_snakes_pull_briefly)(const pl_snakes *board, int32_t most_moves,
                                            uint64_t *states) {
    return pl_snakes_squares(board) <= PL_ROWS * PL_FEWER_COLUMNS
               ? search(board, PL_FEWER_COLUMNS, most_moves, states)
               : search(board, PL_MOST_COLUMNS, most_moves, states);
}

static size_t workspace_bytes(const void *instance) {
    return pl_snakes_squares(instance) <= PL_SMALL_BOARD ? 0 : PL_DECLINED;
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    (void)workspace;
    return PL_THIS_ISA(pl_snakes_pull_briefly)(instance, INT32_MAX, states);
}

const pl_kernel PL_THIS_ISA(pl_snakes_pull) = {workspace_bytes, solve};
