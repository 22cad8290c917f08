/* Sets of codes, folded so that every turn is a shift, a swap of lanes or a read of another word.
 *
 * A turn changes the parity of the digit sum, so a level of a search has one parity, and a set need
 * hold only half the codes. Tens digits five apart then share a bit, since the parity tells which
 * is meant, and the last two wheels fit the low 50 bits of one word.
 *
 * The next two wheels pick one of a block's 100 words. Their digits modulo 5 pick a quad of four
 * words, and whether each is 5 or more picks the word in the quad. Any further wheels pick the
 * block. */
#ifndef PL_SOLVERS_LOCK_FOLDED_H
#define PL_SOLVERS_LOCK_FOLDED_H

#include "solvers/lock/moves.h"

enum {
    PL_WORD_WHEELS = 2,
    PL_WORD_CODES = 100,
    PL_WORD_BITS = 50,
    PL_QUAD_WORDS = 4,
    PL_BLOCK_SIDE = 5, /* in quads */
    PL_BLOCK_WORDS = 100,
    PL_BLOCK_WHEELS = 4,
    PL_BLOCK_CODES = 10000,
    PL_TURNS_IN_BLOCK = 4, /* those that lead to another word of the same block */
};

/* A row of a word is the ten settings of the units wheel. */
#define PL_IN_EACH_ROW(bits) (UINT64_C(0x10040100401) * (bits))
#define PL_USED_BITS PL_IN_EACH_ROW(0x3ff)

/* The codes one turn away, for a word or a vector of words. The tens wheel moves a row within the
 * word, or around its ends. Bits above the used ones come out as garbage. */
#define PL_TURN_UNITS(word)                                                                        \
    (((word) << 1 & PL_IN_EACH_ROW(0x3fe)) | ((word) >> 9 & PL_IN_EACH_ROW(0x001)) |               \
     ((word) >> 1 & PL_IN_EACH_ROW(0x1ff)) | ((word) << 9 & PL_IN_EACH_ROW(0x200)))
#define PL_TURN_TENS_WITHIN(word) ((word) << 10 | (word) >> 10)
#define PL_TURN_TENS_AROUND(word) ((word) << 40 | (word) >> 40)
#define PL_TURN_IN_WORD(word)                                                                      \
    (PL_TURN_UNITS(word) | PL_TURN_TENS_WITHIN(word) | PL_TURN_TENS_AROUND(word))

/* The word of a block for these digits of the thousands and the hundreds, each taken modulo 10. */
#define PL_WORD_FOR(high, low)                                                                     \
    (((high) % 5 * PL_BLOCK_SIDE + (low) % 5) * PL_QUAD_WORDS + (high) / 5 % 2 * 2 + (low) / 5 % 2)

/* Some codes of one word. */
typedef struct {
    uint64_t bits;
    uint32_t block, word;
} pl_patch;

static inline pl_patch pl_patch_of(uint32_t code) {
    return (pl_patch){UINT64_C(1) << code % PL_WORD_BITS, code / PL_BLOCK_CODES,
                      PL_WORD_FOR(code / 1000, code / 100)};
}

/* Of the digit sum. Each quotient is as odd as its last digit. */
static inline uint32_t pl_digit_parity(uint32_t code) {
    uint32_t sum = 0;
    for (; code > 0; code /= 10) sum += code;
    return sum % 2;
}

typedef struct {
    uint64_t words[PL_BLOCK_WORDS];
} pl_block_bits;

/* Fills a word of each parity with the live ones among the hundred codes from `first`. `own` gets
 * those of the first one's parity. `dead` has a bit for each code, and can be read a word further.
 */
static inline void pl_fold_word(const uint8_t *dead, uint32_t first, uint64_t *own,
                                uint64_t *other) {
    const uint64_t even_bits = UINT64_C(0x155aa955aa955);
    uint64_t halves[2];
    for (int half = 0; half < 2; half++, first += PL_WORD_BITS) {
        memcpy(&halves[half], dead + first / 8, sizeof *halves);
        halves[half] = ~(halves[half] >> first % 8) & PL_USED_BITS;
    }
    uint64_t swapped = (halves[0] ^ halves[1]) & even_bits;
    *own = halves[1] ^ swapped;
    *other = halves[0] ^ swapped;
}

/* The same for the thousand codes at `dead`. `own` and `other` point to the first hundred's words.
 */
static inline void pl_fold_thousand(const uint8_t *dead, uint64_t *own, uint64_t *other) {
#pragma GCC unroll 10
    for (uint32_t digit = 0; digit < 10; digit++)
        pl_fold_word(dead, digit * PL_WORD_CODES, (digit % 2 ? other : own) + PL_WORD_FOR(0, digit),
                     (digit % 2 ? own : other) + PL_WORD_FOR(0, digit));
}

#endif
