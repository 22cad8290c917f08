/* The jumps by destination, for searching backward, at four bytes a jump.
 *
 * Jumps are numbered from 1 in the order of reading, and those that end in one word of 64 squares
 * form a list. A link holds the next jump's number and where in the word its own jump ends. The
 * square that a jump leaves is not stored: few are ever asked for, and those are found by counting.
 */
#ifndef PL_SOLVERS_SNAKES_SOURCES_H
#define PL_SOLVERS_SNAKES_SOURCES_H

#include "solvers/common/arena.h"
#include "solvers/common/bitset.h"
#include "solvers/common/masks.h"
#include "solvers/snakes/words.h"

typedef struct {
    const pl_snakes *board;
    uint32_t *heads, *links, room; /* a number is kept times 64, and 0 ends a list */
    uint32_t *first_numbers;       /* of the jumps that leave the word read at each turn */
    uint32_t words;                /* how many turns' jumps are in the lists */
} pl_sources;

/* There is room for three squares in eight to jump, to stay within the baseline's workspace. */
static inline pl_sources pl_sources_lay_out(const pl_snakes *board, pl_arena *arena) {
    uint32_t squares = pl_snakes_squares(board);
    pl_sources s = {.board = board, .room = squares / 8 * 3 + 128};
    s.heads = pl_take(arena, pl_bitset_words(squares), sizeof *s.heads);
    s.first_numbers = pl_take(arena, pl_bitset_words(squares), sizeof *s.first_numbers);
    s.links = pl_take(arena, s.room, sizeof *s.links);
    return s;
}

/* Copies the destinations of a word's jumps to their places in `links`. */
PL_INLINE size_t pl_sources_collect(const pl_sources *s, uint32_t turn, size_t number) {
    uint32_t word = pl_word_at_turn(s->board, turn);
    const int32_t *jumps = s->board->jumps + (size_t)64 * word;
    uint32_t *links = s->links;
    pl_prefetch_word(s->board, word + PL_WORDS_AHEAD);
    s->first_numbers[turn] = (uint32_t)number;
    pl_i32v read[64 / PL_LANES_32];
    PL_EACH (i, 64 / PL_LANES_32) read[i] = (pl_i32v)pl_load(jumps + (size_t)i * PL_LANES_32);
    PL_EACH (i, 64 / PL_LANES_32)
        number += pl_pack(links + number, (pl_u32v)read[i], pl_signs(~read[i]));
    return number;
}

PL_INLINE void pl_sources_link(uint32_t *heads, uint32_t *links, size_t end) {
#pragma GCC unroll 4
    for (size_t number = 1; number < end; number++) {
        uint32_t to = links[number];
        links[number] = heads[to / 64] | to % 64;
        heads[to / 64] = (uint32_t)number * 64;
    }
}

/* Whether, by a sample, so many squares jump that a few readings of the board beat the lists. */
static inline bool pl_sources_too_many(const pl_snakes *board) {
    enum { SAMPLES = 16 };
    uint32_t jumps = 0, step = pl_snakes_squares(board) / SAMPLES;
    for (uint32_t i = 0; i < SAMPLES; i++)
        jumps += (uint32_t)__builtin_popcount(pl_jumps_from(board, i * step));
    return jumps > SAMPLES * 32 / 3;
}

static inline void pl_sources_build(pl_sources *sources) {
    pl_sources s = *sources;
    uint32_t squares = pl_snakes_squares(s.board);
    size_t number = 1;
    bool worthwhile = !pl_sources_too_many(s.board);
    /* Linking is a pass of its own, or the board would push the heads out of the cache. */
    while (worthwhile && s.words < squares / 64 && number + 64 <= s.room)
        number = pl_sources_collect(&s, s.words++, number);
    memset(s.heads, 0, pl_bitset_words(squares) * sizeof *s.heads);
    pl_sources_link(s.heads, s.links, number);
    sources->words = s.words;
}

/* The square that the jump with this number leaves. */
static inline uint32_t pl_sources_square(const pl_sources *s, uint32_t number) {
    uint32_t turn = 0;
    for (uint32_t span = s->words; span > 1; span -= span / 2)
        turn += s->first_numbers[turn + span / 2] <= number ? span / 2 : 0;
    uint32_t word = pl_word_at_turn(s->board, turn);
    uint64_t jumps = pl_jumps_in_word(s->board, word);
    for (uint32_t before = s->first_numbers[turn]; before < number; before++) jumps &= jumps - 1;
    return 64 * word + (uint32_t)__builtin_ctzll(jumps);
}

#endif
