/* The wave on a board that fits in a few vector registers.
 *
 * Every move smears the whole reached set, which then needs no band and never leaves the
 * registers. A move that meets no new jump takes about a dozen cycles. */
#include "solvers/snakes/columns.h"

PL_INLINE void find_plain_squares(const pl_snakes *board, uint32_t columns, pl_u8v *plain) {
    size_t vectors = columns / PL_LANES, whole = pl_snakes_squares(board) / PL_LANES;
    int32_t room[2 * PL_LANES];
    const int32_t *tail = pl_padded_tail(board, room);
#pragma GCC unroll 32
    for (size_t i = 0; i < PL_ROWS * vectors; i++) {
        const int32_t *jumps = i < whole ? board->jumps + i * PL_LANES : tail;
        plain[i % vectors] |= pl_negatives(jumps) & (uint8_t)(1 << i / vectors);
        if (i == whole) break;
    }
}

/* Takes the jumps from these landings, and returns whether a move ends on the last square. */
PL_INLINE bool take_jumps(const pl_snakes *board, const pl_u8v *landings, uint32_t columns,
                          pl_u8v *reached) {
    uint32_t last = pl_snakes_squares(board) - 1;
    bool arrived = false;
    for (size_t first = 0; first < columns; first += 64) {
        uint8_t rows[64];
        uint64_t in_use = 0;
        for (size_t at = 0; at < 64; at += PL_LANES) {
            pl_store(rows + at, (pl_u64v)landings[(first + at) / PL_LANES]);
            in_use |= pl_bytes_in_use(landings[(first + at) / PL_LANES]) << at;
        }
        while (in_use) {
            uint32_t column = (uint32_t)__builtin_ctzll(in_use), left = rows[column];
            uint32_t landing = (uint32_t)__builtin_ctz(left) * columns + (uint32_t)first + column;
            if (landing >= last) return true;
            uint32_t to = (uint32_t)board->jumps[landing];
            for (size_t i = 0; i < columns / PL_LANES; i++) reached[i] |= pl_only(to, columns, i);
            arrived |= to == last;
            rows[column] = (uint8_t)(left &= left - 1);
            in_use &= in_use - (left == 0);
        }
    }
    return arrived;
}

PL_INLINE int32_t spread(const pl_snakes *board, uint32_t columns, pl_u8v *reached) {
    size_t vectors = columns / PL_LANES;
    pl_u8v plain[PL_MOST_VECTORS] = {{0}}, untaken[PL_MOST_VECTORS];
    find_plain_squares(board, columns, plain);
    /* The last square counts as a jump, so that one test finds all that can happen. */
    for (size_t i = 0; i < vectors; i++)
        untaken[i] = ~plain[i] | pl_only(pl_snakes_squares(board) - 1, columns, i);
    for (int32_t moves = 1;; moves++) {
        pl_u8v landings[PL_MOST_VECTORS], gained = {0}, any_jumping = {0};
        for (size_t i = 0; i < vectors; i++) landings[i] = pl_six_after(reached, columns, i);
        for (size_t i = 0; i < vectors; i++) {
            gained |= landings[i] & plain[i] & ~reached[i];
            reached[i] |= landings[i] & plain[i];
            any_jumping |= landings[i] &= untaken[i];
        }
        if (pl_any((pl_u64v)any_jumping)) {
            if (take_jumps(board, landings, columns, reached)) return moves;
            for (size_t i = 0; i < vectors; i++) untaken[i] ^= landings[i];
        } else if (!pl_any((pl_u64v)gained)) {
            return PL_NO_PATH;
        }
    }
}

PL_INLINE int32_t search(const pl_snakes *board, uint32_t columns, uint64_t *states) {
    pl_u8v reached[PL_MOST_VECTORS] = {{1}};
    int32_t answer = spread(board, columns, reached);
    if (states) *states = pl_count_squares(board, reached, columns);
    return answer;
}

int32_t PL_THIS_ISA(pl_snakes_small_wave)(const pl_snakes *board, uint64_t *states) {
    return pl_snakes_squares(board) <= PL_ROWS * PL_FEWER_COLUMNS
               ? search(board, PL_FEWER_COLUMNS, states)
               : search(board, PL_MOST_COLUMNS, states);
}
