/* The steps that move numbers between lanes: narrowing, rotating and table look-ups. */
#ifndef PL_SOLVERS_COMMON_SHUFFLE_H
#define PL_SOLVERS_COMMON_SHUFFLE_H

#include "solvers/common/vector.h"

/* Whether pl_look_up takes a whole vector at once. Without that it goes a byte at a time. */
#if PL_VECTOR_BYTES > 16 || defined(PL_BUILD_NEON)
enum { PL_FAST_LOOK_UP = true };
#else
enum { PL_FAST_LOOK_UP = false };
#endif

/* These two narrow signed numbers, one for each byte of a vector. Packing works within 16 bytes, so
 * the second has to sort the groups of four again. */
#if PL_VECTOR_BYTES == 64
PL_INLINE pl_i16v pl_narrow_to_16(const int32_t *numbers) {
    return (pl_i16v)_mm512_packs_epi32((__m512i)pl_load(numbers), (__m512i)pl_load(numbers + 16));
}

PL_INLINE pl_u8v pl_narrow_to_8(pl_i16v first, pl_i16v second) {
    const pl_i32v order = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    return (pl_u8v)_mm512_permutexvar_epi32((__m512i)order,
                                            _mm512_packs_epi16((__m512i)first, (__m512i)second));
}
#elif PL_VECTOR_BYTES == 32
PL_INLINE pl_i16v pl_narrow_to_16(const int32_t *numbers) {
    return (pl_i16v)_mm256_packs_epi32((__m256i)pl_load(numbers), (__m256i)pl_load(numbers + 8));
}

PL_INLINE pl_u8v pl_narrow_to_8(pl_i16v first, pl_i16v second) {
    return (pl_u8v)_mm256_permutevar8x32_epi32(_mm256_packs_epi16((__m256i)first, (__m256i)second),
                                               _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}
#endif

/* Divides a number for each byte of a vector by a constant power of two up to 128, rounding down.
 * The numbers must fit in 16 bits and the quotients in 8, with their signs. */
PL_INLINE void pl_divide(const int32_t *numbers, uint32_t divisor, pl_u8v *remainders,
                         pl_u8v *quotients) {
    int shift = __builtin_ctz(divisor);
#if PL_VECTOR_BYTES > 16
    pl_i16v first = pl_narrow_to_16(numbers), second = pl_narrow_to_16(numbers + PL_LANES_16);
    *remainders = pl_narrow_to_8(first & (int16_t)(divisor - 1), second & (int16_t)(divisor - 1));
    *quotients = pl_narrow_to_8(first >> shift, second >> shift);
#else
    uint8_t low[PL_VECTOR_BYTES], high[PL_VECTOR_BYTES];
    for (int i = 0; i < PL_VECTOR_BYTES; i++) {
        low[i] = (uint8_t)((uint32_t)numbers[i] % divisor);
        high[i] = (uint8_t)(numbers[i] >> shift);
    }
    *remainders = (pl_u8v)pl_load(low);
    *quotients = (pl_u8v)pl_load(high);
#endif
}

/* Byte i of the result is byte places[i] of a table of `bytes` bytes: 16, 64 or 128. */
PL_INLINE pl_u8v pl_look_up(const pl_u8v *table, size_t bytes, pl_u8v places) {
#if PL_VECTOR_BYTES == 64
    return (pl_u8v)(bytes <= 64 ? _mm512_permutexvar_epi8((__m512i)places, (__m512i)table[0])
                                : _mm512_permutex2var_epi8((__m512i)table[0], (__m512i)places,
                                                           (__m512i)table[1]));
#elif PL_VECTOR_BYTES == 32
    /* A shuffle reaches 16 bytes, and gives zero at a negative place. So each further 16 bytes
     * correct the places that lie in or beyond them. */
    __m256i found = _mm256_setzero_si256(), before = found;
    for (size_t part = 0; part < bytes / 16; part++, places -= 16) {
        __m256i both = (__m256i)table[part / 2];
        __m256i sixteen = part % 2 ? _mm256_permute2x128_si256(both, both, 0x11)
                                   : _mm256_permute2x128_si256(both, both, 0x00);
        found ^= _mm256_shuffle_epi8(sixteen ^ before, (__m256i)places);
        before = sixteen;
    }
    return (pl_u8v)found;
#elif defined(PL_BUILD_NEON)
    if (bytes == 16) return vqtbl1q_u8(table[0], places);
    pl_u8v found = {0};
    for (size_t part = 0; part < bytes / 64; part++, places -= 64, table += 4)
        found |= vqtbl4q_u8((uint8x16x4_t){{table[0], table[1], table[2], table[3]}}, places);
    return found;
#else
    (void)bytes;
    uint8_t found[PL_VECTOR_BYTES];
    for (int i = 0; i < PL_VECTOR_BYTES; i++) found[i] = ((const uint8_t *)table)[places[i]];
    return (pl_u8v)pl_load(found);
#endif
}

/* Lane i of the result is the lane `places` after it, counting round. `places` is a constant. */
PL_INLINE pl_u32v pl_rotate_lanes(pl_u32v numbers, int places) {
    pl_u32v from = (pl_lane_numbers() + (uint32_t)places) % PL_LANES_32;
#if PL_VECTOR_BYTES == 64
    return (pl_u32v)_mm512_permutexvar_epi32((__m512i)from, (__m512i)numbers);
#elif PL_VECTOR_BYTES == 32
    return (pl_u32v)_mm256_permutevar8x32_epi32((__m256i)numbers, (__m256i)from);
#else
    return (pl_u32v){numbers[from[0]], numbers[from[1]], numbers[from[2]], numbers[from[3]]};
#endif
}

/* The low byte of each number, in order. */
PL_INLINE pl_u8v pl_low_bytes(pl_u16v first, pl_u16v second) {
#if PL_VECTOR_BYTES == 64
    return pl_look_up((const pl_u8v[]){(pl_u8v)first, (pl_u8v)second}, 128, pl_byte_numbers() * 2);
#elif PL_VECTOR_BYTES == 32
    return (pl_u8v)_mm256_permute4x64_epi64(
        _mm256_packus_epi16((__m256i)(first & 0xff), (__m256i)(second & 0xff)), 0xd8);
#else
    pl_u8v bytes = {0};
    PL_EACH (i, PL_LANES_16) {
        bytes[i] = (uint8_t)first[i];
        bytes[PL_LANES_16 + i] = (uint8_t)second[i];
    }
    return bytes;
#endif
}

#endif
