/* Vectors at the width of the instruction set that this file is being compiled for.
 *
 * Kernels use the compiler's vector operators, and from here the few steps that have no operator.
 * This is the only file with code for each instruction set. */
#ifndef PL_SOLVERS_COMMON_VECTOR_H
#define PL_SOLVERS_COMMON_VECTOR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* A kernel whose data comes in pieces of 32 bytes defines PL_NARROW first. With AVX-512 it then
 * gains only the registers and the three-input logic. */
#if defined(PL_BUILD_AVX512) && !defined(PL_NARROW)
#include <immintrin.h>
#define PL_VECTOR_BYTES 64
#elif defined(PL_BUILD_AVX2) || defined(PL_BUILD_AVX512)
#include <immintrin.h>
#define PL_VECTOR_BYTES 32
#elif defined(PL_BUILD_NEON)
#include <arm_neon.h>
#define PL_VECTOR_BYTES 16
#else
#define PL_VECTOR_BYTES 16
#endif

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "kernels read bitsets at several widths");

/* Under the sanitizers, a kernel that is inlined and unrolled by force takes a minute to compile.
 */
#if defined(PL_SANITIZED)
#define PL_INLINE static inline
#else
#define PL_INLINE static inline __attribute__((always_inline))
#endif

/* A loop from 0 to below a small constant, unrolled so that its counter is a constant too. */
#if defined(PL_SANITIZED)
#define PL_UNROLLED
#elif defined(__clang__)
#define PL_UNROLLED _Pragma("clang loop unroll(full)")
#else
#define PL_UNROLLED _Pragma("GCC unroll 64")
#endif
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `counter` is being declared */
#define PL_EACH(counter, count) PL_UNROLLED for (int counter = 0; (counter) < (count); (counter)++)

enum {
    PL_LANES_64 = PL_VECTOR_BYTES / 8,
    PL_LANES_32 = PL_VECTOR_BYTES / 4,
    PL_LANES_16 = PL_VECTOR_BYTES / 2,
};

typedef uint64_t pl_u64v __attribute__((vector_size(PL_VECTOR_BYTES)));
typedef int32_t pl_i32v __attribute__((vector_size(PL_VECTOR_BYTES)));
typedef uint32_t pl_u32v __attribute__((vector_size(PL_VECTOR_BYTES)));
typedef float pl_f32v __attribute__((vector_size(PL_VECTOR_BYTES)));
typedef int16_t pl_i16v __attribute__((vector_size(PL_VECTOR_BYTES)));
typedef uint16_t pl_u16v __attribute__((vector_size(PL_VECTOR_BYTES)));
typedef uint8_t pl_u8v __attribute__((vector_size(PL_VECTOR_BYTES)));

/* Loads and stores take any alignment. */
PL_INLINE pl_u64v pl_load(const void *from) {
    pl_u64v vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

PL_INLINE void pl_store(void *to, pl_u64v vector) {
    memcpy(to, &vector, sizeof vector);
}

/* Whether any bit is set. */
PL_INLINE bool pl_any(pl_u64v vector) {
#if PL_VECTOR_BYTES == 64
    return _mm512_test_epi64_mask((__m512i)vector, (__m512i)vector) != 0;
#elif PL_VECTOR_BYTES == 32
    return !_mm256_testz_si256((__m256i)vector, (__m256i)vector);
#elif defined(PL_BUILD_NEON)
    return vmaxvq_u32((uint32x4_t)vector) != 0;
#else
    return (vector[0] | vector[1]) != 0;
#endif
}

PL_INLINE uint64_t pl_count_bits(pl_u64v vector) {
    uint64_t count = 0;
    for (int i = 0; i < PL_LANES_64; i++) count += (uint64_t)__builtin_popcountll(vector[i]);
    return count;
}

/* 0, 1, 2 and so on. */
PL_INLINE pl_u8v pl_byte_numbers(void) {
    pl_u8v numbers = {0};
    PL_EACH (i, PL_VECTOR_BYTES) numbers[i] = (uint8_t)i;
    return numbers;
}

PL_INLINE pl_u32v pl_lane_numbers(void) {
    pl_u32v numbers = {0};
    PL_EACH (i, PL_LANES_32) numbers[i] = (uint32_t)i;
    return numbers;
}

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

/* Bit i of the result is the sign of numbers[i], for 32 numbers. */
PL_INLINE uint32_t pl_gather_signs(const int32_t *numbers) {
#if PL_VECTOR_BYTES == 32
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

#else
PL_INLINE uint32_t pl_gather_signs(const int32_t *numbers) {
    return _mm512_kunpackw(_mm512_movepi32_mask((__m512i)pl_load(numbers + 16)),
                           _mm512_movepi32_mask((__m512i)pl_load(numbers)));
}
#endif

/* PL_SLIDE(low, high, n) is the vector that starts `n` bytes into `low` followed by `high`. `n` is
 * a constant between 0 and PL_VECTOR_BYTES. */
#if PL_VECTOR_BYTES == 64
#define PL_LANES_ON(low, high, n)                                                                  \
    ((n) == 0    ? (__m512i)(low)                                                                  \
     : (n) == 16 ? (__m512i)(high)                                                                 \
                 : _mm512_alignr_epi32((__m512i)(high), (__m512i)(low), (n) % 16))
#define PL_SLIDE(low, high, n)                                                                     \
    ((pl_u8v)((n) % 4 == 0                                                                         \
                  ? PL_LANES_ON(low, high, (n) / 4)                                                \
                  : _mm512_shrdi_epi64(PL_LANES_ON(low, high, (n) / 8 * 2),                        \
                                       PL_LANES_ON(low, high, (n) / 8 * 2 + 2), (n) % 8 * 8)))
#elif PL_VECTOR_BYTES == 32
#define PL_MIDDLE(low, high) _mm256_permute2x128_si256((__m256i)(low), (__m256i)(high), 0x21)
#define PL_SLIDE(low, high, n)                                                                     \
    ((pl_u8v)((n) < 16 ? _mm256_alignr_epi8(PL_MIDDLE(low, high), (__m256i)(low), (n) % 16)        \
                       : _mm256_alignr_epi8((__m256i)(high), PL_MIDDLE(low, high), (n) % 16)))
#elif defined(PL_BUILD_NEON)
#define PL_SLIDE(low, high, n) ((pl_u8v)vextq_u8((uint8x16_t)(low), (uint8x16_t)(high), n))
#else
#define PL_FOUR_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3
#define PL_SIXTEEN_FROM(n)                                                                         \
    PL_FOUR_FROM(n), PL_FOUR_FROM((n) + 4), PL_FOUR_FROM((n) + 8), PL_FOUR_FROM((n) + 12)
#if defined(__clang__)
#define PL_JOIN(low, high, n) __builtin_shufflevector(low, high, PL_SIXTEEN_FROM(n))
#else
#define PL_JOIN(low, high, n) __builtin_shuffle(low, high, (pl_u8v){PL_SIXTEEN_FROM(n)})
#endif
/* In two parts, since SSE2 can shift a vector but cannot join two. */
#define PL_SLIDE(low, high, n)                                                                     \
    (PL_JOIN((pl_u8v)(low), (pl_u8v){0}, n) | PL_JOIN((pl_u8v){0}, (pl_u8v)(high), n))
#endif

#endif
