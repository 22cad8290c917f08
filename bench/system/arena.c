#include "bench/system/arena.h"

#include <stdarg.h>
#include <stdio.h>

void *pl_arena_take(pl_arena *arena, void *memory) {
    pl_error unreported;
    if (memory && pl_append(&arena->blocks, memory, &unreported)) return memory;
    free(memory);
    arena->out_of_memory = true;
    return NULL;
}

const char *pl_arena_print(pl_arena *arena, const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0) text = NULL;
    va_end(arguments);
    text = pl_arena_take(arena, text);
    return text ? text : "";
}

const char *pl_arena_join(pl_arena *arena, const char *first, const char *separator,
                          const char *second) {
    return pl_arena_print(arena, "%s%s%s", first, *first && *second ? separator : "", second);
}

const char *pl_arena_path(pl_arena *arena, const char *folder, const char *name) {
    return pl_arena_join(arena, folder && *name != '/' ? folder : "", "/", name);
}

void pl_arena_free(pl_arena *arena) {
    for (size_t i = 0; i < arena->blocks.count; i++) free(arena->blocks.items[i]);
    free(arena->blocks.items);
    *arena = (pl_arena){0};
}
