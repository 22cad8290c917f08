/* Small memory with an owner: names, paths, messages and the parts of a plan.
 *
 * All of it belongs to the scope that is open when it is made, and goes when that closes. Scopes
 * nest: a command holds its jobs, a case is measured in a scope of its own, and so is each batch.
 *
 * None of these fails. Without memory for so little, the program ends with PL_CANNOT_RUN. */
#ifndef PL_SUPPORT_MEMORY_H
#define PL_SUPPORT_MEMORY_H

#include <stdarg.h>
#include <stdio.h>

#include "support/array.h"

typedef struct {
    const struct pl_kept *before;
} pl_scope;

pl_scope pl_open_scope(void);

/* Frees all that was kept since it was opened, but for the texts that `survivors` points to, which
 * move to the scope around it. The list ends at NULL and may be NULL, as may a text. */
void pl_close_scope(pl_scope scope, const char **const *survivors);
#define PL_SURVIVORS(...) ((const char **const[]){__VA_ARGS__, NULL})

/* How many blocks an open scope holds. */
size_t pl_kept_since(pl_scope scope);

/* Closes the scope of a step that can fail, keeping its error if it did. Returns `ok`. */
bool pl_end_scope(pl_scope scope, bool ok, pl_error *error);

typedef PL_ARRAY(const char *) pl_texts;

bool pl_texts_have(const pl_texts *texts, const char *text);

/* Takes over memory from malloc, and returns it. NULL is taken for a failed allocation. */
void *pl_keep(void *memory) __attribute__((returns_nonnull));
void *pl_keep_zeros(size_t count, size_t item_bytes) __attribute__((returns_nonnull));
void *pl_keep_copy(const void *value, size_t bytes) __attribute__((returns_nonnull));

/* Appends to a PL_ARRAY that the present scope owns, and which is therefore never freed by hand. */
#define pl_push(array, item)                                                                       \
    (pl_make_room(&(array)->items, &(array)->room, (array)->count,                                 \
                  sizeof(__typeof__(*(array)->items))),                                            \
     (void)((array)->items[(array)->count++] = (item)))
void pl_make_room(void *items, size_t *room, size_t count, size_t item_bytes);

/* Equal texts are kept once, so a loop may ask again and again. Neither changes errno. */
const char *pl_text(const char *format, ...) PL_PRINTF(1) __attribute__((returns_nonnull));
const char *pl_text_from(const char *format, va_list arguments) __attribute__((returns_nonnull));

/* Leaves out the separator beside an empty text. */
const char *pl_join(const char *first, const char *separator, const char *second);

/* `name` as seen from `folder`, which may be NULL for the current one. */
const char *pl_path_in(const char *folder, const char *name);

/* A copy that may be changed. */
char *pl_copy_of(const char *text);

/* A text that is printed piece by piece. It must not move between opening and closing. */
typedef struct {
    FILE *out;
    char *text;
    size_t length;
} pl_text_stream;

FILE *pl_open_text(pl_text_stream *stream) __attribute__((returns_nonnull));
char *pl_close_text(pl_text_stream *stream) __attribute__((returns_nonnull));

#endif
