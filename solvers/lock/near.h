/* Marks only the dead codes that a path with a short detour could meet.
 *
 * A path through a code is longer than the straight way by at least what each wheel's digit adds.
 * Byte shuffles look that up for a vector of codes, and the top four wheels already rule out most.
 * `low` is how many wheels the lock has below those. */
#ifndef PL_SOLVERS_LOCK_NEAR_H
#define PL_SOLVERS_LOCK_NEAR_H

#include "solvers/common/masks.h"
#include "solvers/common/shuffle.h"
#include "solvers/lock/dead_marks.h"
#include "solvers/lock/digits.h"

enum { PL_TESTED_WHEELS = 4, PL_SAMPLED_PAIRS = 64, PL_TESTED_BATCH = 1024 };

/* Adds up, for each of four wheels, how many of the codes have the same digit as their others. */
PL_INLINE void pl_count_shared(pl_codes codes, pl_codes others, int shared[PL_TESTED_WHEELS]) {
    pl_pairs pairs[2], other_pairs[2];
    pl_split_codes(codes, pairs);
    pl_split_codes(others, other_pairs);
    PL_EACH (pair, 2) {
        pl_u8v digits[2], other_digits[2];
        pl_split_pairs(pairs[pair], digits);
        pl_split_pairs(other_pairs[pair], other_digits);
        PL_EACH (i, 2)
            shared[2 * pair + i] +=
                __builtin_popcountll(pl_byte_signs((pl_u8v)(digits[i] == other_digits[i])));
    }
}

/* Whether, by a sample, the dead codes favour no digit of any wheel. Those that do make walls, and
 * so long detours. Two scattered codes share a digit one time in ten. */
PL_INLINE bool pl_are_scattered(const pl_lock *lock, uint32_t low) {
    int shared[2 * PL_TESTED_WHEELS] = {0};
    for (size_t at = 0; at < PL_SAMPLED_PAIRS; at += PL_VECTOR_BYTES) {
        pl_codes codes = pl_load_codes(lock->dead + at);
        pl_codes others = pl_load_codes(lock->dead + lock->dead_count / 2 + at);
        pl_count_shared(pl_drop_wheels(codes, low), pl_drop_wheels(others, low), shared);
        if (low > 0)
            pl_count_shared(pl_last_four_wheels(codes), pl_last_four_wheels(others),
                            shared + PL_TESTED_WHEELS);
    }
    bool scattered = true;
    PL_EACH (wheel, 2 * PL_TESTED_WHEELS) scattered &= shared[wheel] <= PL_SAMPLED_PAIRS / 4;
    return scattered;
}

/* What each setting of two wheels adds to the straight way. */
typedef struct {
    pl_u8v by_digit[2];
    pl_u8v by_pair[2]; /* only where a vector is half of such a table */
} pl_detours;

PL_INLINE pl_u8v pl_look_up_digits(const pl_detours *detours, pl_pairs pairs) {
    pl_u8v digits[2];
    pl_split_pairs(pairs, digits);
    return pl_look_up(&detours->by_digit[0], 16, digits[0]) +
           pl_look_up(&detours->by_digit[1], 16, digits[1]);
}

PL_INLINE pl_u8v pl_look_up_pairs(const pl_detours *detours, pl_pairs pairs) {
    return PL_VECTOR_BYTES == 64 ? pl_look_up(detours->by_pair, 128, pl_as_bytes(pairs))
                                 : pl_look_up_digits(detours, pairs);
}

/* For the last two wheels of `start` and `target`, less `allowed`. */
PL_INLINE pl_detours pl_detours_between(uint32_t start, uint32_t target, uint8_t allowed) {
    /* From place 10 - d on, the turns between each digit and d. */
    static const uint8_t turns[10 + PL_VECTOR_BYTES] = {0, 1, 2, 3, 4, 5, 4, 3, 2, 1,
                                                        0, 1, 2, 3, 4, 5, 4, 3, 2, 1};
    const uint32_t from[2] = {start % 10, start / 10 % 10}, to[2] = {target % 10, target / 10 % 10};
    pl_detours detours;
    PL_EACH (i, 2)
        detours.by_digit[i] = (pl_u8v)pl_load(turns + 10 - from[i]) +
                              (pl_u8v)pl_load(turns + 10 - to[i]) - turns[10 - from[i] + to[i]];
    detours.by_digit[0] -= allowed;
    PL_EACH (i, 2) {
        pl_u16v settings = (pl_u16v)(pl_byte_numbers() + (uint8_t)(64 * i));
        detours.by_pair[i] =
            pl_look_up_digits(&detours, (pl_pairs){{settings & 0xff, settings >> 8}});
    }
    return detours;
}

/* Asks for every second line of four vectors in a later batch. */
PL_INLINE void pl_prefetch_half(const uint32_t *codes, size_t odd) {
    const char *later = (const char *)codes + sizeof *codes * 2 * PL_TESTED_BATCH;
    PL_EACH (pair, (PL_VECTOR_BYTES + 31) / 32)
        __builtin_prefetch(later + 64 * (2 * (size_t)pair + odd));
}

/* Marks the codes whose detours add up to less than zero. `count` is a multiple of a vector's
 * bytes. Testing and packing are loops of their own, or each test would wait to learn where the
 * store before it goes. */
PL_INLINE void pl_mark_batch(const pl_detours detours[2], const uint32_t *codes, size_t count,
                             uint32_t low, uint64_t *dead) {
    pl_u32v sums[PL_TESTED_BATCH / PL_VECTOR_BYTES];
    uint32_t kept[PL_TESTED_BATCH], *end = kept;
    for (size_t at = 0; at < count; at += PL_VECTOR_BYTES) {
        pl_prefetch_half(codes + at, 0);
        pl_pairs pairs[2];
        pl_split_codes(pl_drop_wheels(pl_load_codes(codes + at), low), pairs);
        sums[at / PL_VECTOR_BYTES] = (pl_u32v)(pl_look_up_pairs(&detours[0], pairs[0]) +
                                               pl_look_up_pairs(&detours[1], pairs[1]));
    }
    for (size_t at = 0; at < count; at += PL_VECTOR_BYTES) {
        pl_prefetch_half(codes + at, 1);
        pl_codes read = pl_load_codes(codes + at);
        pl_u32v sum = sums[at / PL_VECTOR_BYTES];
        PL_EACH (i, 4)
            end += pl_pack(end, read.vectors[i], pl_signs((pl_i32v)(sum << (24 - 8 * i))));
    }
    pl_bits_set(dead, kept, (size_t)(end - kept));
}

/* Adds to the marks. */
PL_INLINE void pl_mark_near(const pl_lock *lock, uint32_t low, int32_t detour, uint64_t *dead) {
    uint32_t start = lock->start / pl_lock_codes(low), target = lock->target / pl_lock_codes(low);
    const pl_detours detours[2] = {pl_detours_between(start, target, (uint8_t)(detour + 1)),
                                   pl_detours_between(start / 100, target / 100, 0)};
    size_t count = lock->dead_count, whole = count - count % PL_VECTOR_BYTES;
    for (size_t at = 0; at < whole; at += PL_TESTED_BATCH)
        pl_mark_batch(detours, lock->dead + at,
                      whole - at < PL_TESTED_BATCH ? whole - at : PL_TESTED_BATCH, low, dead);
    pl_bits_set(dead, lock->dead + whole, count - whole);
}

#endif
