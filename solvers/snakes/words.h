/* The board 64 squares at a time, a bit for each. */
#ifndef PL_SOLVERS_SNAKES_WORDS_H
#define PL_SOLVERS_SNAKES_WORDS_H

#include "solvers/common/masks.h"
#include "solvers/snakes/snakes.h"

/* Which of the 32 squares from `first` have a jump. Those past the last have none. */
PL_INLINE uint32_t pl_jumps_from(const pl_snakes *board, uint32_t first) {
    uint32_t squares = pl_snakes_squares(board), bits = 0;
    if (first + 32 <= squares) return ~pl_gather_signs(board->jumps + first);
    if (first >= squares) return 0;
    if (squares >= 32)
        return ~pl_gather_signs(board->jumps + squares - 32) >> (first + 32 - squares);
    for (uint32_t square = 0; square < squares; square++)
        bits |= (uint32_t)(board->jumps[square] >= 0) << square;
    return bits;
}

PL_INLINE uint64_t pl_jumps_in_word(const pl_snakes *board, uint32_t word) {
    return pl_jumps_from(board, 64 * word) | (uint64_t)pl_jumps_from(board, 64 * word + 32) << 32;
}

/* Which squares of the first word have a ladder of more than `length` squares. */
PL_INLINE uint64_t pl_early_ladders(const pl_snakes *board, uint32_t length) {
    uint64_t ladders = 0;
    PL_EACH (i, 64 / PL_LANES_32) {
        uint32_t at = (uint32_t)i * PL_LANES_32;
        pl_u32v spare = pl_lane_numbers() + at + length - (pl_u32v)pl_load(board->jumps + at);
        ladders |= (uint64_t)pl_signs((pl_i32v)spare) << at;
    }
    return ladders;
}

/* The first square of each six in a row that jump. */
PL_INLINE uint64_t pl_walls_in(uint64_t jumps) {
    uint64_t threes = jumps & jumps >> 1 & jumps >> 2;
    return threes & threes >> 3;
}

/* How far ahead of each of four streams to ask for the board. */
enum { PL_WORDS_AHEAD = 4 };

PL_INLINE void pl_prefetch_word(const pl_snakes *board, uint32_t word) {
    if (word >= pl_snakes_squares(board) / 64) return;
    for (size_t line = 0; line < 4; line++)
        __builtin_prefetch(board->jumps + (size_t)64 * word + 16 * line);
}

/* The word to read at this turn, in a pass over the board's whole words. Memory serves four
 * streams half as fast again as one, so the turns go round the quarters of the board. */
PL_INLINE uint32_t pl_word_at_turn(const pl_snakes *board, uint32_t turn) {
    uint32_t quarter = pl_snakes_squares(board) / 256;
    /* Streams a whole number of pages apart would compete for the same places in the cache. */
    if (quarter >= 16) quarter -= (quarter + 5) % 16;
    return turn / 4 < quarter ? turn % 4 * quarter + turn / 4 : turn;
}

/* The landings in the squares of `own`, from those squares and from the vector of them `before`. */
PL_INLINE pl_u64v pl_rolls_from(pl_u64v before, pl_u64v own) {
    pl_u64v previous = (pl_u64v)PL_SLIDE(before, own, PL_VECTOR_BYTES - 8);
    pl_u64v within = own << 1 | own << 2, carried = previous >> 58 | previous >> 59;
    return (within | within << 2 | within << 4) | (carried | carried >> 2 | carried >> 4);
}

#endif
