/* Reads the files that gperftools writes. Its own reader, pprof, is no longer shipped with it. */
#ifndef PL_BENCH_PROFILE_STACKS_H
#define PL_BENCH_PROFILE_STACKS_H

#include <stdint.h>
#include <stdio.h>

#include "support/array.h"

/* `depth` addresses from `first`, innermost first, each within the instruction that was running. */
typedef struct {
    uint64_t weight; /* samples, or bytes allocated */
    size_t first, depth;
} pl_stack;

typedef struct {
    uint64_t start, end, file_offset;
    char path[1024];
} pl_mapping;

/* Start from all zeros. */
typedef struct {
    PL_ARRAY(pl_stack) stacks;
    PL_ARRAY(uint64_t) addresses;
    PL_ARRAY(pl_mapping) code;
} pl_stacks;

/* Adds the stacks of one process, or on failure none. Addresses are moved to where the same
 * code is in the stacks so far. */
bool pl_read_stacks(FILE *file, bool heap, pl_stacks *stacks, pl_error *error);
void pl_stacks_free(pl_stacks *stacks);

#endif
