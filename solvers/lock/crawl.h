/* The first levels of the wave, on the plain bitset of dead codes.
 *
 * A search that ends here, in a pocket or a short tunnel, never pays for folding the whole lock.
 * The bitset is read in strips of 50 codes, which are laid out as a folded word is. */
#ifndef PL_SOLVERS_LOCK_CRAWL_H
#define PL_SOLVERS_LOCK_CRAWL_H

#include "solvers/lock/folded.h"

typedef struct {
    uint64_t bits;
    uint32_t first; /* the code of the lowest bit, a multiple of 50 */
} pl_strip;

static inline pl_strip pl_strip_of(uint32_t code) {
    return (pl_strip){UINT64_C(1) << code % PL_WORD_BITS, code - code % PL_WORD_BITS};
}

/* Closes and lists those of the strip's codes that are open. Returns the list's new end. */
static inline pl_strip *pl_reach_strip(uint64_t *closed, pl_strip strip, pl_strip *end) {
    uint8_t *bytes = (uint8_t *)closed + strip.first / 8;
    uint64_t window;
    memcpy(&window, bytes, sizeof window);
    strip.bits &= ~(window >> strip.first % 8);
    if (!strip.bits) return end;
    window |= strip.bits << strip.first % 8;
    memcpy(bytes, &window, sizeof window);
    *end = strip;
    return end + 1;
}

/* Lists the codes that the strip leads to, in at most 2 * wheels - 2 strips. The lock has two
 * wheels or more. */
static inline pl_strip *pl_crawl_from(uint64_t *closed, uint32_t wheels, pl_strip from,
                                      pl_strip *end) {
    uint64_t within = PL_TURN_UNITS(from.bits) | PL_TURN_TENS_WITHIN(from.bits);
    uint32_t twin =
        from.first % PL_WORD_CODES ? from.first - PL_WORD_BITS : from.first + PL_WORD_BITS;
    end = pl_reach_strip(closed, (pl_strip){within & PL_USED_BITS, from.first}, end);
    end = pl_reach_strip(closed, (pl_strip){PL_TURN_TENS_AROUND(from.bits) & PL_USED_BITS, twin},
                         end);
    pl_wheel wheel = {
        .code = from.first, .higher = from.first / PL_WORD_CODES, .place = PL_WORD_CODES};
    for (uint32_t i = PL_WORD_WHEELS; i < wheels; i++) {
        pl_next_wheel(&wheel);
        end = pl_reach_strip(closed, (pl_strip){from.bits, wheel.up}, end);
        end = pl_reach_strip(closed, (pl_strip){from.bits, wheel.down}, end);
    }
    return end;
}

#endif
