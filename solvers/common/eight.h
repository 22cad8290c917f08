/* A vector of eight small numbers, which is the same size on every instruction set. */
#ifndef PL_SOLVERS_COMMON_EIGHT_H
#define PL_SOLVERS_COMMON_EIGHT_H

#include "solvers/common/vector.h"

typedef int16_t pl_i16x8 __attribute__((vector_size(16)));

/* Names a lane by the numbers of its two bytes. */
#define PL_LANE(lane) (0x100 + 0x202 * (lane))

/* Copies one lane to some others. Each of `from` names its own lane or that one, and the last
 * names that one. */
PL_INLINE pl_i16x8 pl_copy_lane(pl_i16x8 numbers, pl_i16x8 from) {
#if PL_VECTOR_BYTES > 16
    return (pl_i16x8)_mm_shuffle_epi8((__m128i)numbers, (__m128i)from);
#elif defined(PL_BUILD_NEON)
    return (pl_i16x8)vqtbl1q_u8((uint8x16_t)numbers, (uint8x16_t)from);
#else
    pl_i16x8 kept = from != from[7];
    return (numbers & kept) | (numbers[from[7] >> 9] & ~kept);
#endif
}

PL_INLINE pl_i16x8 pl_least_i16x8(pl_i16x8 one, pl_i16x8 other) {
#if PL_VECTOR_BYTES > 16
    return (pl_i16x8)_mm_min_epi16((__m128i)one, (__m128i)other);
#elif defined(PL_BUILD_NEON)
    return vminq_s16(one, other);
#else
    return (one & (one < other)) | (other & ~(one < other));
#endif
}

PL_INLINE bool pl_any_less_i16x8(pl_i16x8 one, pl_i16x8 other) {
#if PL_VECTOR_BYTES > 16
    return _mm_movemask_epi8((__m128i)(one < other)) != 0;
#else
    return pl_any((pl_u64v)(one < other));
#endif
}

#endif
