/* Open the Lock: the fewest turns of one wheel by one digit that lead from `start` to `target`
 * without ever showing a dead code. A dead start or target has no path. */
#ifndef PL_SOLVERS_LOCK_LOCK_H
#define PL_SOLVERS_LOCK_LOCK_H

#include "solvers/solver.h"

enum { PL_LOCK_MAX_WHEELS = 8, PL_LOCK_MAX_CODES = 100000000 };

extern const pl_puzzle pl_lock_puzzle;

static inline size_t pl_lock_bytes(size_t dead_count) {
    return sizeof(pl_lock) + dead_count * sizeof(uint32_t);
}

static inline uint32_t pl_lock_codes(uint32_t wheels) {
    uint32_t codes = 1;
    while (wheels--) codes *= 10;
    return codes;
}

#endif
