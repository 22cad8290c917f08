/* Put before the AVX-512 kernels, so that their answers can be checked on a CPU with only AVX2. */
#ifndef PL_TESTS_SUPPORT_AVX512_H
#define PL_TESTS_SUPPORT_AVX512_H

#include <immintrin.h>
#include <string.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#define __m512i simde__m512i

/* The rest are those that SIMDe lacks. */

static inline simde__m512i pl_shift_pairs(simde__m512i low, simde__m512i high, unsigned bits) {
    return simde_mm512_or_si512(simde_mm512_srli_epi64(low, bits),
                                simde_mm512_slli_epi64(high, 64 - bits));
}

static inline simde__m512i pl_align_lanes(simde__m512i high, simde__m512i low, size_t lanes) {
    simde__m512i both[2] = {low, high};
    return simde_mm512_loadu_si512((const char *)both + 4 * lanes);
}

static inline simde__m512i pl_load_masked(uint64_t mask, const void *from, size_t lane_bytes) {
    char bytes[64] = {0};
    for (size_t i = 0; i < 64; i++)
        if (mask >> i / lane_bytes & 1) bytes[i] = ((const char *)from)[i];
    return simde_mm512_loadu_si512(bytes);
}

static inline simde__m512i pl_compress_bytes(uint64_t mask, simde__m512i vector) {
    char bytes[64], kept[64] = {0}, *end = kept;
    simde_mm512_storeu_si512(bytes, vector);
    for (size_t i = 0; i < 64; i++)
        if (mask >> i & 1) *end++ = bytes[i];
    return simde_mm512_loadu_si512(kept);
}

static inline simde__m512i pl_widen_bytes(__m128i vector) {
    uint8_t bytes[16];
    uint32_t numbers[16];
    memcpy(bytes, &vector, sizeof bytes);
    for (size_t i = 0; i < 16; i++) numbers[i] = bytes[i];
    return simde_mm512_loadu_si512(numbers);
}

static inline simde__m512i pl_upper_products(simde__m512i one, simde__m512i other) {
    __m256i halves[2], others[2];
    memcpy(halves, &one, sizeof halves);
    memcpy(others, &other, sizeof others);
    for (size_t i = 0; i < 2; i++) halves[i] = _mm256_mulhi_epu16(halves[i], others[i]);
    return simde_mm512_loadu_si512(halves);
}

#undef _mm512_shrdi_epi64
#undef _mm512_alignr_epi32
#undef _mm512_cmpneq_epi8_mask
#define _mm512_shrdi_epi64 pl_shift_pairs
#define _mm512_alignr_epi32 pl_align_lanes
#define _mm512_cmpneq_epi8_mask(one, other) (~_mm512_cmpeq_epi8_mask(one, other))
#define _mm512_maskz_loadu_epi8(mask, from) pl_load_masked(mask, from, 1)
#define _mm512_maskz_loadu_epi32(mask, from) pl_load_masked(mask, from, 4)
#define _mm512_maskz_compress_epi8 pl_compress_bytes
#define _mm512_cvtepu8_epi32 pl_widen_bytes
#define _mm512_mulhi_epu16 pl_upper_products
#define _mm512_kunpackw(high, low) ((uint32_t)(high) << 16 | (low))

#endif
