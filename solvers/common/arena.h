/* Carves a workspace into aligned arrays.
 *
 * An arena without memory only counts, so one layout function both sizes and carves a workspace,
 * and the two cannot disagree. */
#ifndef PL_SOLVERS_COMMON_ARENA_H
#define PL_SOLVERS_COMMON_ARENA_H

#include "solvers/solver.h"

typedef struct {
    char *memory;
    size_t used;
} pl_arena;

static inline void *pl_take(pl_arena *arena, size_t count, size_t item_bytes) {
    size_t offset = arena->used;
    size_t slack = PL_WORKSPACE_ALIGNMENT - 1;
    arena->used += (count * item_bytes + slack) & ~slack;
    return arena->memory ? arena->memory + offset : NULL;
}

/* Telling the compiler that there is memory leaves no test in pl_take. */
static inline char *pl_present(void *workspace) {
    if (!workspace) __builtin_unreachable();
    return workspace;
}

#define PL_ARENA_IN(workspace) (&(pl_arena){pl_present(workspace), 0})

/* Defines workspace_bytes() from `lay_out(instance, arena)`. */
#define PL_WORKSPACE_FROM(lay_out)                                                                 \
    static size_t workspace_bytes(const void *instance) {                                          \
        pl_arena arena = {NULL, 0};                                                                \
        (void)lay_out(instance, &arena);                                                           \
        return arena.used;                                                                         \
    }

#endif
