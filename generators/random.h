/* The seeded random generator: SplitMix64, with integer arithmetic only, so that every machine
 * draws the same instances. A change here changes every family. */
#ifndef PL_GENERATORS_RANDOM_H
#define PL_GENERATORS_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

/* Shares and chances are counted in billionths. */
#define PL_WHOLE_SHARE UINT64_C(1000000000)
#define PL_PERCENT(percent) ((percent) * (PL_WHOLE_SHARE / 100))

typedef struct {
    uint64_t state;
} pl_random;

static inline uint64_t pl_random_next(pl_random *random) {
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* Moves to a stream that depends on the present one and on `key`. */
static inline void pl_random_absorb(pl_random *random, uint64_t key) {
    random->state ^= key;
    random->state = pl_random_next(random);
}

/* From 0 to bound - 1: the top of a 64-bit by 32-bit product, whose bias is under 2^-32. */
static inline uint32_t pl_random_below(pl_random *random, uint32_t bound) {
    uint64_t bits = pl_random_next(random);
    return (uint32_t)(((bits >> 32) * bound + ((bits & UINT32_MAX) * bound >> 32)) >> 32);
}

/* From `low` to `high`, both included, but never `excluded`, which lies between them. */
static inline uint32_t pl_random_other(pl_random *random, uint32_t low, uint32_t high,
                                       uint32_t excluded) {
    uint32_t value = low + pl_random_below(random, high - low);
    return value + (value >= excluded);
}

static inline bool pl_random_chance(pl_random *random, uint64_t share) {
    return pl_random_below(random, PL_WHOLE_SHARE) < share;
}

/* Fisher-Yates. */
static inline void pl_random_shuffle(pl_random *random, uint32_t *items, uint32_t count) {
    for (; count > 1; count--) {
        uint32_t chosen = pl_random_below(random, count), item = items[chosen];
        items[chosen] = items[count - 1];
        items[count - 1] = item;
    }
}

#endif
