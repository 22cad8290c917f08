/* Memory that is freed all at once, for the many names and words of a plan. */
#ifndef PL_BENCH_SYSTEM_ARENA_H
#define PL_BENCH_SYSTEM_ARENA_H

#include "generators/support/array.h"

/* Start from all zeros. */
typedef struct {
    PL_ARRAY(void *) blocks;
    bool out_of_memory;
} pl_arena;

/* Texts that an arena holds. The array itself is the caller's to free. */
typedef PL_ARRAY(const char *) pl_texts;

/* Takes over memory from malloc, and returns it. NULL, given or returned, is out of memory. */
void *pl_arena_take(pl_arena *arena, void *memory);

/* These give "" when out of memory, so one look at `out_of_memory` can follow many of them. */
const char *pl_arena_print(pl_arena *arena, const char *format, ...) PL_PRINTF(2);

/* Leaves out the separator beside an empty text. */
const char *pl_arena_join(pl_arena *arena, const char *first, const char *separator,
                          const char *second);

/* `name` as seen from `folder`, which may be NULL for the current one. */
const char *pl_arena_path(pl_arena *arena, const char *folder, const char *name);

void pl_arena_free(pl_arena *arena);

#endif
