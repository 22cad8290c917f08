/* Sets of small integers, a bit each. */
#ifndef PL_SOLVERS_COMMON_BITSET_H
#define PL_SOLVERS_COMMON_BITSET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline size_t pl_bitset_words(size_t bits) {
    return (bits + 63) / 64;
}

static inline void pl_bitset_clear(uint64_t *set, size_t bits) {
    memset(set, 0, pl_bitset_words(bits) * sizeof *set);
}

static inline bool pl_bit(const uint64_t *set, uint32_t index) {
    return set[index / 64] >> (index % 64) & 1;
}

static inline void pl_bit_set(uint64_t *set, uint32_t index) {
    set[index / 64] |= UINT64_C(1) << (index % 64);
}

/* Sets many bits. It reads a batch of indices first, so that those loads need not wait for stores.
 * Words of 32 bits are set faster than those of 64. */
static inline void pl_bits_set(uint64_t *set, const uint32_t *indices, size_t count) {
    enum { BATCH = 8 };
    typedef uint32_t half_word __attribute__((may_alias));
    for (; count >= BATCH; count -= BATCH, indices += BATCH) {
        uint32_t batch[BATCH];
        for (int i = 0; i < BATCH; i++) batch[i] = indices[i];
        for (int i = 0; i < BATCH; i++)
            ((half_word *)set)[batch[i] / 32] |= UINT32_C(1) << batch[i] % 32;
    }
    for (size_t i = 0; i < count; i++) pl_bit_set(set, indices[i]);
}

static inline void pl_bit_reset(uint64_t *set, uint32_t index) {
    set[index / 64] &= ~(UINT64_C(1) << (index % 64));
}

/* Sets the bit, and returns whether it was clear. */
static inline bool pl_bit_claim(uint64_t *set, uint32_t index) {
    uint64_t word = set[index / 64], bit = UINT64_C(1) << (index % 64);
    if (word & bit) return false;
    set[index / 64] = word | bit;
    return true;
}

/* How many of the first `bits` bits are set. */
static inline uint64_t pl_bitset_count(const uint64_t *set, size_t bits) {
    uint64_t count = 0;
    for (size_t word = 0; word < bits / 64; word++)
        count += (uint64_t)__builtin_popcountll(set[word]);
    if (bits % 64) count += (uint64_t)__builtin_popcountll(set[bits / 64] << (64 - bits % 64));
    return count;
}

#endif
