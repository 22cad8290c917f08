/* Vectors at the width of the instruction set that this file is being compiled for.
 *
 * Kernels use the compiler's vector operators. The few steps that have none are here and in
 * eight.h, lanes.h, masks.h and shuffle.h, which are the only files with intrinsics. */
#ifndef PL_SOLVERS_COMMON_VECTOR_H
#define PL_SOLVERS_COMMON_VECTOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A kernel whose data comes in pieces of 32 bytes defines PL_NARROW first. With AVX-512 it then
 * gains only the registers and the three-input logic. CMakeLists.txt names those that lose even so.
 */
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

/* The numbers from `first` on, with `filler` for those from `end` on, which are not read. */
PL_INLINE pl_i32v pl_load_below(const int32_t *numbers, size_t first, size_t end, int32_t filler) {
    pl_i32v inside = (pl_i32v)pl_lane_numbers() < (int32_t)(end - first), loaded;
#if PL_VECTOR_BYTES == 64
    loaded =
        (pl_i32v)_mm512_maskz_loadu_epi32(_mm512_movepi32_mask((__m512i)inside), numbers + first);
#elif PL_VECTOR_BYTES == 32
    loaded = (pl_i32v)_mm256_maskload_epi32(numbers + first, (__m256i)inside);
#else
    for (size_t i = 0; i < PL_LANES_32; i++) loaded[i] = inside[i] ? numbers[first + i] : 0;
#endif
    return loaded | (filler & ~inside);
}

/* The same for bytes, with zeros. */
PL_INLINE pl_u8v pl_load_bytes_below(const uint8_t *bytes, ptrdiff_t first, ptrdiff_t end) {
    if (first + PL_VECTOR_BYTES <= end) return (pl_u8v)pl_load(bytes + first);
    pl_u8v loaded = {0};
    if (first >= end) return loaded;
#if PL_VECTOR_BYTES == 64
    loaded = (pl_u8v)_mm512_maskz_loadu_epi8((UINT64_C(1) << (end - first)) - 1, bytes + first);
#else
    memcpy(&loaded, bytes + first, (size_t)(end - first));
#endif
    return loaded;
}

/* The same address, but the compiler no longer knows what it has already loaded from there. It
 * would otherwise copy more vectors than it has registers for to the stack. */
PL_INLINE const void *pl_opaque(const void *address) {
    __asm__ volatile("" : "+r"(address));
    return address;
}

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
