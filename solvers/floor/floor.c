/* Reads every byte once, a cache line at a time, with nothing but an exclusive or between loads. */
#include "solvers/floor/floor.h"

#include "solvers/common/vector.h"

uint64_t PL_THIS_ISA(pl_floor_read)(const void *memory, size_t bytes) {
    enum { VECTORS = PL_FLOOR_LINE_BYTES / PL_VECTOR_BYTES };
    pl_u64v sums[VECTORS] = {{0}};
    for (const char *line = memory, *end = line + bytes; line < end; line += PL_FLOOR_LINE_BYTES)
        for (size_t v = 0; v < VECTORS; v++) sums[v] ^= pl_load(line + v * PL_VECTOR_BYTES);
    uint64_t sum = 0;
    for (size_t v = 1; v < VECTORS; v++) sums[0] ^= sums[v];
    for (size_t lane = 0; lane < PL_LANES_64; lane++) sum ^= sums[0][lane];
    return sum;
}
