/* Arrays that grow. */
#ifndef PL_SUPPORT_ARRAY_H
#define PL_SUPPORT_ARRAY_H

#include <stdlib.h>
#include <string.h>

#include "support/error.h"

#define PL_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* Start from all zeros, and free `items`. */
#define PL_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, room;                                                                        \
    }

/* `items` is the address of a pointer of any type. */
static inline bool pl_grow(void *items, size_t *room, size_t needed, size_t item_bytes,
                           pl_error *error) {
    if (needed <= *room) return true;
    size_t wanted = needed + needed / 2 + 8;
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = reallocarray(memory, wanted, item_bytes);
    if (!memory) return pl_fail_memory(error);
    memcpy(items, &memory, sizeof memory);
    *room = wanted;
    return true;
}

/* Both give false when out of memory, leaving the array as it was. */
#define pl_reserve(array, more, error)                                                             \
    pl_grow(&(array)->items, &(array)->room, (array)->count + (more), sizeof *(array)->items, error)
#define pl_append(array, item, error)                                                              \
    (pl_reserve(array, 1, error) && ((array)->items[(array)->count++] = (item), true))

#endif
