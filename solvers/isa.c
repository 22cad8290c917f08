#include "solvers/isa.h"

const char *pl_isa_name(pl_isa isa) {
    static const char *const names[PL_ISA_COUNT] = {"portable", "avx2", "avx512", "neon"};
    return names[isa];
}

bool pl_isa_built(pl_isa isa) {
#if defined(__x86_64__)
    if (isa == PL_ISA_AVX2 || isa == PL_ISA_AVX512) return true;
#elif defined(__aarch64__)
    if (isa == PL_ISA_NEON) return true;
#endif
    return isa == PL_ISA_PORTABLE;
}

bool pl_isa_available(pl_isa isa) {
#if defined(__x86_64__)
    /* One test for each -m flag that solvers/CMakeLists.txt gives these kernels. */
    if (isa == PL_ISA_AVX2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (isa == PL_ISA_AVX512)
        return pl_isa_available(PL_ISA_AVX2)
#if !defined(PL_EMULATED)
               && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
               __builtin_cpu_supports("avx512vbmi2")
#endif
            ;
#endif
    return pl_isa_built(isa);
}

pl_isa pl_isa_best(void) {
    pl_isa best = PL_ISA_PORTABLE;
    for (pl_isa isa = 0; isa < PL_ISA_COUNT; isa++)
        if (pl_isa_available(isa)) best = isa;
    return best;
}
