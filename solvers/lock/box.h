/* Marks only the dead codes that a path with a detour of two could meet.
 *
 * On such a path each wheel stays within one digit of the short way between its two settings.
 * Testing the top four wheels takes no division: as a 16-bit fraction of all codes, a code's top
 * digit is a range on a circle, and times ten, with the overflow dropped, so is the next. Rounding
 * only lets a few more codes in. */
#ifndef PL_SOLVERS_LOCK_BOX_H
#define PL_SOLVERS_LOCK_BOX_H

#include "solvers/common/shuffle.h"
#include "solvers/lock/dead_marks.h"

enum { PL_BOX_DETOUR = 2, PL_BOX_WHEELS = 4 };

typedef struct {
    uint16_t low[PL_BOX_WHEELS], span[PL_BOX_WHEELS], times[PL_BOX_WHEELS];
    uint32_t share; /* of 10,000 codes, how many it holds */
} pl_box;

/* The lock has at least PL_BOX_WHEELS. */
static inline pl_box pl_box_of(const pl_lock *lock) {
    pl_box box = {.share = 1};
    uint32_t top = pl_lock_codes(lock->wheels - 1), place = top;
    for (int i = 0; i < PL_BOX_WHEELS; i++, place /= 10) {
        uint32_t slack = 2U * (box.times[i] = (uint16_t)(top / place));
        uint32_t from = lock->start / place % 10, to = lock->target / place % 10,
                 up = (to + 10 - from) % 10, turns = up <= 5 ? up : 10 - up;
        /* From four turns on, the long way round is such a detour. */
        uint32_t digits = turns < 4 ? turns + 3 : 10;
        box.low[i] = (uint16_t)(((up <= 5 ? from : to) + 9) * 65536 / 10 - slack);
        box.span[i] = (uint16_t)(digits < 10 ? digits * 65536 / 10 + 2 * slack : UINT16_MAX);
        box.share *= digits;
    }
    return box;
}

/* Whether, by a sample, the dead codes favour no digit of any wheel. Those that do make walls, and
 * so long detours. */
static inline bool pl_are_scattered(const pl_lock *lock) {
    enum { SAMPLE = 128 };
    uint8_t counts[PL_LOCK_MAX_WHEELS][10] = {{0}};
    bool scattered = lock->dead_count >= SAMPLE;
    for (size_t i = 0; scattered && i < SAMPLE; i++)
        for (uint32_t wheel = 0, code = lock->dead[i * (lock->dead_count / SAMPLE)];
             wheel < lock->wheels; wheel++, code /= 10)
            scattered &= ++counts[wheel][code % 10] <= SAMPLE / 4;
    return scattered;
}

/* Lists those of two vectors of codes that are in the box, and returns the list's new end. */
PL_INLINE uint32_t *pl_keep_in_box(const pl_box *box, float scale, const uint32_t *codes,
                                   uint32_t *end) {
    typedef float reals __attribute__((vector_size(PL_VECTOR_BYTES)));
    pl_u32v halves[2];
    PL_EACH (i, 2)
        halves[i] = (pl_u32v) __builtin_convertvector(
            __builtin_convertvector((pl_i32v)pl_load(codes + (size_t)i * PL_LANES_32), reals) *
                scale,
            pl_i32v);
    pl_u16v fractions = (pl_u16v)(halves[0] | halves[1] << 16);
    pl_i16v outside = {0};
    PL_EACH (i, PL_BOX_WHEELS) {
        /* Both sides are turned half a circle, for a signed comparison. */
        outside |= (pl_i16v)(fractions * box->times[i] - (uint16_t)(box->low[i] ^ 0x8000)) >
                   (int16_t)(box->span[i] ^ 0x8000);
    }
    int32_t signs[2 * PL_LANES_32];
    pl_store(signs, (pl_u64v)((pl_u32v)outside << 16));
    pl_store(signs + PL_LANES_32, (pl_u64v)outside);
    PL_EACH (i, PL_LANES_32 / 4)
        end += pl_pack_8(end, (const int32_t *)codes + (ptrdiff_t)8 * i,
                         pl_signs_of_8(signs + (ptrdiff_t)8 * i) ^ 0xff);
    return end;
}

/* Adds to the marks. */
PL_INLINE void pl_mark_in_box(const pl_lock *lock, pl_box box, uint64_t *dead) {
    enum { BATCH = 512, AHEAD = 1024 };
    float scale = 65535.9F / (float)pl_lock_codes(lock->wheels);
    const uint32_t *codes = lock->dead;
    size_t left = lock->dead_count;
    for (; left >= BATCH; left -= BATCH, codes += BATCH) {
        uint32_t kept[BATCH], *end = kept;
        for (size_t i = 0; i < BATCH; i += (size_t)2 * PL_LANES_32) {
            if (left >= BATCH + AHEAD) __builtin_prefetch(codes + i + AHEAD);
            end = pl_keep_in_box(&box, scale, codes + i, end);
        }
        pl_bits_set(dead, kept, (size_t)(end - kept));
    }
    pl_bits_set(dead, codes, left);
}

#endif
