/* The steps between a vector and a word that has a bit for each lane. */
#ifndef PL_SOLVERS_COMMON_MASKS_H
#define PL_SOLVERS_COMMON_MASKS_H

#include "solvers/common/vector.h"

/* Bit i of the result is the sign of number i. */
PL_INLINE uint32_t pl_signs(pl_i32v numbers) {
#if PL_VECTOR_BYTES == 64
    return _mm512_movepi32_mask((__m512i)numbers);
#elif PL_VECTOR_BYTES == 32
    return (uint32_t)_mm256_movemask_ps((__m256)numbers);
#else
    pl_u64v bits = (pl_u64v)(numbers >> 31 & (pl_i32v){1, 2, 4, 8});
    uint64_t halves = bits[0] | bits[1];
    return (uint32_t)(halves | halves >> 32);
#endif
}

/* Bit i of the result is the sign of numbers[i], for 32 numbers. */
PL_INLINE uint32_t pl_gather_signs(const int32_t *numbers) {
#if PL_VECTOR_BYTES == 64
    return _mm512_kunpackw(_mm512_movepi32_mask((__m512i)pl_load(numbers + 16)),
                           _mm512_movepi32_mask((__m512i)pl_load(numbers)));
#elif PL_VECTOR_BYTES == 32
    __m256i low = _mm256_packs_epi32((__m256i)pl_load(numbers), (__m256i)pl_load(numbers + 8));
    __m256i high =
        _mm256_packs_epi32((__m256i)pl_load(numbers + 16), (__m256i)pl_load(numbers + 24));
    /* Packing works within each half, so the groups of four need sorting again. */
    __m256i bytes = _mm256_permutevar8x32_epi32(_mm256_packs_epi16(low, high),
                                                _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    return (uint32_t)_mm256_movemask_epi8(bytes);
#else
    pl_i32v weights = {1, 2, 4, 8}, bits = {0};
    for (int at = 0; at < 32; at += PL_LANES_32)
        bits |= (pl_i32v)pl_load(numbers + at) >> 31 & weights << at;
#if defined(PL_BUILD_NEON)
    return vaddvq_u32((uint32x4_t)bits);
#else
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
#endif
}

#if PL_VECTOR_BYTES < 64
/* Bit i of the result is bit `bit` of bytes[i], for 16 bytes. */
PL_INLINE uint16_t pl_gather_byte_bits(const uint8_t *bytes, int bit) {
#if PL_VECTOR_BYTES == 32
    __m128i vector = _mm_loadu_si128((const __m128i *)bytes);
    return (uint16_t)_mm_movemask_epi8(_mm_slli_epi16(vector, 7 - bit));
#elif defined(PL_BUILD_NEON)
    const uint8x16_t weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t bits = vtstq_u8(vld1q_u8(bytes), vdupq_n_u8((uint8_t)(1 << bit))) & weights;
    return (uint16_t)(vaddv_u8(vget_low_u8(bits)) | vaddv_u8(vget_high_u8(bits)) << 8);
#else
    /* The product has a copy of byte i's low bit at bit 56 + i. */
    const uint64_t collect = UINT64_C(0x0102040810204080);
    pl_u64v bits = pl_load(bytes) >> bit & UINT64_C(0x0101010101010101);
    return (uint16_t)(bits[0] * collect >> 56 | bits[1] * collect >> 56 << 8);
#endif
}

#endif

/* Bit i of the result is the top bit of byte i. */
PL_INLINE uint64_t pl_byte_signs(pl_u8v bytes) {
#if PL_VECTOR_BYTES == 64
    return _mm512_movepi8_mask((__m512i)bytes);
#elif PL_VECTOR_BYTES == 32
    return (uint32_t)_mm256_movemask_epi8((__m256i)bytes);
#else
    return pl_gather_byte_bits((const uint8_t *)&bytes, 7);
#endif
}

/* Sets bit `place` of lane i where `word` has bit `first` + i. `place` is 0 or 31. */
PL_INLINE pl_u32v pl_spread_bits(pl_u32v numbers, uint32_t place, uint64_t word, uint32_t first) {
    pl_u32v bit = (pl_u32v){0} + (UINT32_C(1) << place);
#if PL_VECTOR_BYTES == 64
    return (pl_u32v)_mm512_mask_or_epi32((__m512i)numbers, (__mmask16)(word >> first),
                                         (__m512i)numbers, (__m512i)bit);
#else
    pl_u32v copies = (pl_u32v){0} + (uint32_t)word, own = pl_lane_numbers() + first;
    if (PL_VECTOR_BYTES == 32)
        return numbers | ((place ? copies << (place - own) : copies >> own) & bit);
    return numbers | ((pl_u32v)((copies & ((pl_u32v){0} + 1) << own) != 0) & bit);
#endif
}

#if PL_VECTOR_BYTES == 32
/* The places of each byte's set bits, lowest first, a byte each. Each macro settles one bit. */
#define PL_PLACES_1(above) (above), (above) << 8
#define PL_PLACES_2(above) PL_PLACES_1(above), PL_PLACES_1((above) << 8 | 1)
#define PL_PLACES_3(above) PL_PLACES_2(above), PL_PLACES_2((above) << 8 | 2)
#define PL_PLACES_4(above) PL_PLACES_3(above), PL_PLACES_3((above) << 8 | 3)
#define PL_PLACES_5(above) PL_PLACES_4(above), PL_PLACES_4((above) << 8 | 4)
#define PL_PLACES_6(above) PL_PLACES_5(above), PL_PLACES_5((above) << 8 | 5)
#define PL_PLACES_7(above) PL_PLACES_6(above), PL_PLACES_6((above) << 8 | 6)
static const uint64_t pl_places[256] = {PL_PLACES_7(UINT64_C(0)), PL_PLACES_7(UINT64_C(7))};
#endif

/* Copies the numbers whose bits are set in `kept`, and returns how many. `to` has room for all. */
PL_INLINE size_t pl_pack(uint32_t *to, pl_u32v numbers, uint32_t kept) {
#if PL_VECTOR_BYTES == 64
    pl_store(to, (pl_u64v)_mm512_maskz_compress_epi32((__mmask16)kept, (__m512i)numbers));
    return (size_t)__builtin_popcount(kept);
#elif PL_VECTOR_BYTES == 32
    __m256i places = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&pl_places[kept]));
    pl_store(to, (pl_u64v)_mm256_permutevar8x32_epi32((__m256i)numbers, places));
    return (size_t)__builtin_popcount(kept);
#else
    size_t count = 0;
    PL_EACH (i, PL_LANES_32) {
        to[count] = numbers[i];
        count += kept >> i & 1;
    }
    return count;
#endif
}

/* Writes `first` plus the place of each set bit. It writes a few numbers at a time, since a loop
 * over a word's few bits would be mispredicted, so `to` has room for a vector more. */
PL_INLINE void pl_list_bits(uint32_t *to, uint32_t first, uint64_t bits) {
#if PL_VECTOR_BYTES == 64
    __m512i places = _mm512_maskz_compress_epi8(bits, (__m512i)pl_byte_numbers());
    const uint32_t *end = to + __builtin_popcountll(bits);
    do {
        pl_u32v sixteen = (pl_u32v)_mm512_cvtepu8_epi32(_mm512_castsi512_si128(places));
        pl_store(to, (pl_u64v)(sixteen + first));
        places = _mm512_alignr_epi32(places, places, 4);
        to += 16;
    } while (to < end);
#else
    do {
        PL_EACH (i, 4) {
            *to++ = first + (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
            bits &= bits - 1;
        }
    } while (bits);
#endif
}

#endif
