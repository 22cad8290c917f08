/* The steps within each lane that have no operator, or that compilers make slow. */
#ifndef PL_SOLVERS_COMMON_LANES_H
#define PL_SOLVERS_COMMON_LANES_H

#include "solvers/common/vector.h"

PL_INLINE pl_u8v pl_min_bytes(pl_u8v one, pl_u8v other) {
#if PL_VECTOR_BYTES == 64
    return (pl_u8v)_mm512_min_epu8((__m512i)one, (__m512i)other);
#elif PL_VECTOR_BYTES == 32
    return (pl_u8v)_mm256_min_epu8((__m256i)one, (__m256i)other);
#elif defined(PL_BUILD_NEON)
    return vminq_u8(one, other);
#else
    for (int i = 0; i < PL_VECTOR_BYTES; i++) one[i] = one[i] < other[i] ? one[i] : other[i];
    return one;
#endif
}

PL_INLINE pl_u32v pl_least(pl_u32v a, pl_u32v b) {
#if PL_VECTOR_BYTES == 64
    return (pl_u32v)_mm512_min_epu32((__m512i)a, (__m512i)b);
#elif PL_VECTOR_BYTES == 32
    return (pl_u32v)_mm256_min_epu32((__m256i)a, (__m256i)b);
#else
    pl_u32v less = (pl_u32v)(a < b);
    return (a & less) | (b & ~less);
#endif
}

PL_INLINE pl_i32v pl_greatest(pl_i32v a, pl_i32v b) {
#if PL_VECTOR_BYTES == 32
    return (pl_i32v)_mm256_max_epi32((__m256i)a, (__m256i)b);
#else
    return (a & (a > b)) | (b & ~(a > b));
#endif
}

/* The numbers, with a stand-in for each that is negative. */
PL_INLINE pl_i32v pl_unless_negative(pl_i32v numbers, pl_i32v stand_ins) {
#if PL_VECTOR_BYTES == 32
    return (pl_i32v)_mm256_blendv_ps((__m256)numbers, (__m256)stand_ins, (__m256)numbers);
#else
    return (stand_ins & numbers >> 31) | (numbers & ~(numbers >> 31));
#endif
}

/* Adds `amount` to each byte at which `bytes` has the one bit of `bit`. */
PL_INLINE pl_u8v pl_add_where_both(pl_u8v sums, uint8_t amount, pl_u8v bytes, pl_u8v bit) {
#if PL_VECTOR_BYTES == 64
    return (pl_u8v)_mm512_mask_add_epi8((__m512i)sums,
                                        _mm512_test_epi8_mask((__m512i)bytes, (__m512i)bit),
                                        (__m512i)sums, _mm512_set1_epi8((char)amount));
#else
    return sums | ((pl_u8v)((bytes & bit) == bit) & amount);
#endif
}

/* The upper half of each product. */
PL_INLINE pl_u16v pl_multiply_high(pl_u16v numbers, uint16_t factor) {
#if PL_VECTOR_BYTES == 64
    return (pl_u16v)_mm512_mulhi_epu16((__m512i)numbers, _mm512_set1_epi16((int16_t)factor));
#elif PL_VECTOR_BYTES == 32
    return (pl_u16v)_mm256_mulhi_epu16((__m256i)numbers, _mm256_set1_epi16((int16_t)factor));
#else
    PL_EACH (i, PL_LANES_16) numbers[i] = (uint16_t)((uint32_t)numbers[i] * factor >> 16);
    return numbers;
#endif
}

/* Adds to `set` the bits that both have. Compilers take more steps over a chain of these. */
PL_INLINE pl_u32v pl_or_both(pl_u32v set, pl_u32v one, pl_u32v other) {
#if PL_VECTOR_BYTES == 64
    return (pl_u32v)_mm512_ternarylogic_epi32((__m512i)set, (__m512i)one, (__m512i)other, 0xf8);
#else
    return set | (one & other);
#endif
}

/* A 0 or a 1 for each byte of a vector, in the form that is quickest to add. */
#if PL_VECTOR_BYTES == 64
typedef __mmask64 pl_byte_flags;

PL_INLINE pl_byte_flags pl_flag_unequal(pl_u8v bytes, uint8_t other) {
    return _mm512_cmpneq_epi8_mask((__m512i)bytes, _mm512_set1_epi8((char)other));
}

PL_INLINE pl_u8v pl_add_flags(pl_u8v bytes, pl_byte_flags flags) {
    return (pl_u8v)_mm512_mask_add_epi8((__m512i)bytes, flags, (__m512i)bytes, _mm512_set1_epi8(1));
}
#else
typedef pl_u8v pl_byte_flags;

PL_INLINE pl_byte_flags pl_flag_unequal(pl_u8v bytes, uint8_t other) {
    return (pl_u8v)(bytes == other) + 1;
}

PL_INLINE pl_u8v pl_add_flags(pl_u8v bytes, pl_byte_flags flags) {
    return bytes + flags;
}
#endif

#endif
