/* Turns a search's parent links into a path. Only the references use this. */
#ifndef PL_SOLVERS_COMMON_TRACE_H
#define PL_SOLVERS_COMMON_TRACE_H

#include <stdlib.h>

#include "solvers/solver.h"

/* Returns false when out of memory. */
static inline bool pl_trace(const uint32_t *parent, uint32_t start, uint32_t end, pl_path *path) {
    path->length = 1;
    for (uint32_t state = end; state != start; state = parent[state]) path->length++;
    path->states = malloc(path->length * sizeof *path->states);
    if (!path->states) return false;
    uint32_t state = end;
    for (size_t step = path->length - 1; step > 0; step--, state = parent[state])
        path->states[step] = state;
    path->states[0] = start;
    return true;
}

#endif
