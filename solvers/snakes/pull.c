/* Searches back from the end, with every square asking at once whether it leads somewhere near.
 *
 * A square is near if it is within the moves made so far of the last. A landing is good if its
 * move ends on a near square, and the six squares before a good landing are near after one more
 * move. Pushing along jumps scatters bits one by one, but pulling is a table look-up, which byte
 * shuffles do for a vector of squares. A move costs the same however many squares jump, so this
 * wins where many do and loses where the way is long. It declines a board that does not fit
 * in registers.
 *
 * The squares are cut into eight rows of 64 or 128, which are not the board's own rows. A set has
 * a byte for each column, and a bit of that byte for each row. So a roll slides bytes, and the
 * set is itself a table for byte shuffles. `columns` is always a constant. */
#include "solvers/common/lanes.h"
#include "solvers/common/shuffle.h"
#include "solvers/snakes/kernels.h"

enum {
    LANES = PL_VECTOR_BYTES,
    ROWS = 8,
    FEWER_COLUMNS = 64,
    MOST_COLUMNS = PL_SMALL_BOARD / ROWS,
    MOST_VECTORS = MOST_COLUMNS / LANES,
};

/* Vector `i` of the set that holds one square. */
PL_INLINE pl_u8v only(uint32_t square, uint32_t columns, size_t i) {
    pl_u8v column = (pl_u8v)(pl_byte_numbers() == (uint8_t)(square % columns - i * LANES));
    return column & (uint8_t)(1 << square / columns);
}

/* Vector `i` of the squares one to six before those of a set. */
PL_INLINE pl_u8v six_before(const pl_u8v *set, uint32_t columns, size_t i) {
    pl_u8v own = set[i], after = i + 1 < columns / LANES ? set[i + 1] : set[0] >> 1;
    return (PL_SLIDE(own, after, 1) | PL_SLIDE(own, after, 2) | PL_SLIDE(own, after, 3)) |
           (PL_SLIDE(own, after, 4) | PL_SLIDE(own, after, 5) | PL_SLIDE(own, after, 6));
}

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

/* Returns how many vectors hold the board. The last is filled up with jumps to the last square.
 * Those are harmless, as a roll that passes that square can land on it. */
PL_INLINE size_t find_all_ends(const pl_snakes *board, uint32_t columns, ends *all) {
    size_t last = pl_snakes_squares(board) - 1, whole = last / LANES;
    int32_t tail[LANES];
    PL_EACH (i, LANES / PL_LANES_32) {
        size_t at = (size_t)i * PL_LANES_32, first = whole * LANES + at;
        pl_store(tail + at, (pl_u64v)pl_load_below(board->jumps, first, last, (int32_t)last));
    }
#pragma GCC unroll 32
    for (size_t i = 0; i + 1 < ROWS * columns / LANES; i++) {
        if (i == whole) break;
        all[i] = find_ends(board->jumps + i * LANES, i * LANES, columns);
    }
    all[whole] = find_ends(tail, whole * LANES, columns);
    return whole + 1;
}

/* Adds `bits` to the bytes of `set` whose landings are good. */
PL_INLINE pl_u8v add_if_near(pl_u8v set, uint8_t bits, ends e, const pl_u8v *near,
                             uint32_t columns) {
    return pl_add_where_both(set, bits, pl_look_up(near, columns, e.column), e.row_bit);
}

PL_INLINE void find_good_landings(const ends *all, size_t count, const pl_u8v *near,
                                  uint32_t columns, pl_u8v *good) {
    size_t vectors = columns / LANES;
    /* Odd and even rows are summed apart, which halves the wait for the last sum. */
    pl_u8v sums[2 * MOST_VECTORS] = {{0}};
#pragma GCC unroll 32
    for (size_t i = 0; i < ROWS * vectors; i++) {
        pl_u8v *sum = &sums[i % (2 * vectors)];
        *sum = add_if_near(*sum, (uint8_t)(1 << i / vectors), all[i], near, columns);
        if (i + 1 == count) break;
    }
    for (size_t i = 0; i < vectors; i++) good[i] = sums[i] | sums[vectors + i];
}

/* Adds the six squares before each good landing, and returns whether any of them is new. */
PL_INLINE bool roll_back(const pl_u8v *good, uint32_t columns, pl_u8v *near) {
    pl_u8v gained = {0};
    for (size_t i = 0; i < columns / LANES; i++) {
        pl_u8v before = six_before(good, columns, i);
        gained |= before & ~near[i];
        near[i] |= before;
    }
    return pl_any((pl_u64v)gained);
}

PL_INLINE int32_t spread(const pl_snakes *board, uint32_t columns, int32_t most_moves,
                         pl_u8v *near) {
    const pl_u8v first_landings = {0, 1, 1, 1, 1, 1, 1};
    ends all[ROWS * MOST_VECTORS];
    pl_u8v good[MOST_VECTORS];
    size_t count = find_all_ends(board, columns, all);
    for (size_t i = 0; i < columns / LANES; i++)
        near[i] = only(pl_snakes_squares(board) - 1, columns, i);
    for (int32_t moves = 1;; moves++) {
        pl_u8v first_row = add_if_near((pl_u8v){0}, 1, all[0], near, columns);
        if (pl_any((pl_u64v)(first_row & first_landings))) return moves;
        if (moves == most_moves) return PL_SNAKES_GAVE_UP;
        find_good_landings(all, count, near, columns, good);
        if (!roll_back(good, columns, near)) return PL_NO_PATH;
    }
}

/* How many of the board's squares are in the set. */
PL_INLINE uint64_t count_squares(const pl_snakes *board, const pl_u8v *set, uint32_t columns) {
    uint8_t bytes[MOST_COLUMNS];
    for (size_t i = 0; i < columns / LANES; i++) pl_store(bytes + i * LANES, (pl_u64v)set[i]);
    uint64_t count = 0;
    for (uint32_t square = 0; square < pl_snakes_squares(board); square++)
        count += bytes[square % columns] >> square / columns & 1;
    return count;
}

PL_INLINE int32_t search(const pl_snakes *board, uint32_t columns, int32_t most_moves,
                         uint64_t *states) {
    pl_u8v near[MOST_VECTORS];
    int32_t answer = spread(board, columns, most_moves, near);
    if (states) *states = count_squares(board, near, columns);
    return answer;
}

int32_t PL_THIS_ISA(pl_snakes_pull_briefly)(const pl_snakes *board, int32_t most_moves,
                                            uint64_t *states) {
    return pl_snakes_squares(board) <= ROWS * FEWER_COLUMNS
               ? search(board, FEWER_COLUMNS, most_moves, states)
               : search(board, MOST_COLUMNS, most_moves, states);
}

static size_t workspace_bytes(const void *instance) {
    return pl_snakes_squares(instance) <= PL_SMALL_BOARD ? 0 : PL_DECLINED;
}

static int32_t solve(const void *instance, void *workspace, uint64_t *states) {
    (void)workspace;
    return PL_THIS_ISA(pl_snakes_pull_briefly)(instance, INT32_MAX, states);
}

const pl_kernel PL_THIS_ISA(pl_snakes_pull) = {workspace_bytes, solve};
