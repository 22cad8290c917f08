/* Memory that lasts until the program ends: names, paths, messages and the small parts of a plan.
 *
 * None of these fails. Without memory for so little, the program ends with PL_CANNOT_RUN. */
#ifndef PL_GENERATORS_SUPPORT_KEPT_H
#define PL_GENERATORS_SUPPORT_KEPT_H

#include <stdarg.h>

#include "generators/support/array.h"

/* The array itself is the caller's to free. */
typedef PL_ARRAY(const char *) pl_texts;

/* Takes over memory from malloc, and returns it. NULL is taken for a failed allocation. */
void *pl_keep(void *memory) __attribute__((returns_nonnull));

void *pl_keep_zeros(size_t count, size_t item_bytes) __attribute__((returns_nonnull));

/* Equal texts are kept once, so a loop may ask again and again. Neither changes errno. */
const char *pl_text(const char *format, ...) PL_PRINTF(1) __attribute__((returns_nonnull));
const char *pl_text_from(const char *format, va_list arguments) __attribute__((returns_nonnull));

/* Leaves out the separator beside an empty text. */
const char *pl_join(const char *first, const char *separator, const char *second);

/* `name` as seen from `folder`, which may be NULL for the current one. */
const char *pl_path_in(const char *folder, const char *name);

/* A copy that may be changed. */
char *pl_copy_of(const char *text);

/* For a step that an input can repeat without end, and that leaves nothing in use. */
typedef struct pl_kept pl_kept;
const pl_kept *pl_kept_so_far(void);
void pl_forget_since(const pl_kept *mark);

#endif
