/* Answers a name that is not known with the nearest ones that are. */
#ifndef PL_SUPPORT_NAMES_H
#define PL_SUPPORT_NAMES_H

#include <stddef.h>

#include "support/error.h"

enum { PL_MOST_NAMES = 128 };

/* Borrows its strings. */
typedef struct {
    const char *names[PL_MOST_NAMES];
    size_t count;
} pl_names;

bool pl_names_have(const pl_names *names, const char *name);
void pl_names_add(pl_names *names, const char *name);

/* Whether the word is one of those in `list`, which has a blank between each two. */
bool pl_is_among(const char *word, const char *list);

/* `kind` is what was being named, such as "solver". */
void pl_error_unknown(pl_error *error, const char *kind, const char *given, const pl_names *valid);

#define pl_fail_unknown(...) (pl_error_unknown(__VA_ARGS__), false)

/* Finds an item by the name that is its first member, in a table that ends at a NULL name. If there
 * is none it gives NULL, with the error above. */
#define pl_choose(table, kind, given, error)                                                       \
    pl_choose_among(table, sizeof *(table), kind, given, error)
const void *pl_choose_among(const void *table, size_t item_bytes, const char *kind,
                            const char *given, pl_error *error);

#endif
