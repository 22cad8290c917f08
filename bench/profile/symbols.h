/* From addresses to functions and lines, inlined ones included, by addr2line. */
#ifndef PL_BENCH_PROFILE_SYMBOLS_H
#define PL_BENCH_PROFILE_SYMBOLS_H

#include "bench/profile/stacks.h"

typedef struct {
    const char *function; /* "[libc.so.6]" where there is no debug information */
    const char *file;     /* its last folder and its name; empty if unknown */
    unsigned long line;
    bool foreign; /* of the system or of the harness, or unknown */
} pl_frame;

/* `count` frames from `first`: the inlined functions from the innermost, then the real one. */
typedef struct {
    uint64_t address;
    size_t first, count;
} pl_symbol;

/* Start from all zeros. */
typedef struct {
    PL_ARRAY(pl_symbol) symbols;
    PL_ARRAY(pl_frame) frames;
} pl_symbols;

bool pl_symbols_find(const pl_stacks *stacks, pl_symbols *symbols, pl_error *error);

/* For any of the stacks' addresses. It has at least one frame. */
const pl_symbol *pl_symbol_at(const pl_symbols *symbols, uint64_t address);

void pl_symbols_free(pl_symbols *symbols);

#endif
