/* The instruction sets that vector kernels are compiled for. */
#ifndef PL_SOLVERS_ISA_H
#define PL_SOLVERS_ISA_H

#include <stdbool.h>

/* Of two sets that one CPU can run, the later is preferred. */
typedef enum { PL_ISA_PORTABLE, PL_ISA_AVX2, PL_ISA_AVX512, PL_ISA_NEON, PL_ISA_COUNT } pl_isa;

const char *pl_isa_name(pl_isa isa);

/* Whether this binary has kernels for the set. */
bool pl_isa_built(pl_isa isa);

/* Whether it has them and this CPU can run them. */
bool pl_isa_available(pl_isa isa);

pl_isa pl_isa_best(void);

/* A kernel file is compiled once for each set, and PL_THIS_ISA gives its symbols that set's
 * suffix. PL_EACH_ISA spells every such name, to declare them, and PL_VECTOR lists them for a
 * pl_solver. */
#if defined(PL_BUILD_AVX2)
#define PL_THIS_ISA(name) name##_avx2
#elif defined(PL_BUILD_AVX512)
#define PL_THIS_ISA(name) name##_avx512
#elif defined(PL_BUILD_NEON)
#define PL_THIS_ISA(name) name##_neon
#else
#define PL_THIS_ISA(name) name##_portable
#endif

#define PL_EACH_ISA(name) name##_portable, name##_avx2, name##_avx512, name##_neon

/* clang-format off */
#define PL_SCALAR(name) .kernels = {[PL_ISA_PORTABLE] = &(name)}
#if defined(__x86_64__)
#define PL_VECTOR(name) .kernels = {[PL_ISA_PORTABLE] = &name##_portable, [PL_ISA_AVX2] = &name##_avx2, \
                                    [PL_ISA_AVX512] = &name##_avx512}
#elif defined(__aarch64__)
#define PL_VECTOR(name) .kernels = {[PL_ISA_PORTABLE] = &name##_portable, [PL_ISA_NEON] = &name##_neon}
#else
#define PL_VECTOR(name) .kernels = {[PL_ISA_PORTABLE] = &name##_portable}
#endif
/* clang-format on */

#endif
