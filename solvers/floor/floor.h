/* The floor: one read of an instance. It answers nothing, and so is no solver. */
#ifndef PL_SOLVERS_FLOOR_FLOOR_H
#define PL_SOLVERS_FLOOR_FLOOR_H

#include "solvers/solver.h"

#define PL_FLOOR_NAME "floor"

enum { PL_FLOOR_LINE_BYTES = 64 };

/* Returns the exclusive or of the 64-bit words. `bytes` is a multiple of PL_FLOOR_LINE_BYTES. */
typedef uint64_t pl_floor_fn(const void *memory, size_t bytes);
pl_floor_fn PL_EACH_ISA(pl_floor_read);

/* The set must be available. */
static inline pl_floor_fn *pl_floor_on(pl_isa isa) {
    static const struct { pl_floor_fn *kernels[PL_ISA_COUNT]; } reads = {PL_VECTOR(pl_floor_read)};
    return reads.kernels[isa];
}

#endif
