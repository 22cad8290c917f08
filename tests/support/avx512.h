/* Put before the AVX-512 kernels, so that their answers can be checked on a CPU with only AVX2. */
#ifndef PL_TESTS_SUPPORT_AVX512_H
#define PL_TESTS_SUPPORT_AVX512_H

#include <immintrin.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#define __m512i simde__m512i

/* The one that SIMDe lacks. */
static inline simde__m512i pl_shift_pairs(simde__m512i low, simde__m512i high, unsigned bits) {
    return simde_mm512_or_si512(simde_mm512_srli_epi64(low, bits),
                                simde_mm512_slli_epi64(high, 64 - bits));
}
#undef _mm512_shrdi_epi64
#define _mm512_shrdi_epi64 pl_shift_pairs

#endif
