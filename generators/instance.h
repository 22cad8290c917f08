/* An instance in memory of its own. */
#ifndef PL_GENERATORS_INSTANCE_H
#define PL_GENERATORS_INSTANCE_H

#include <stdlib.h>

#include "support/error.h"

/* Whoever asked for it frees `data`. */
typedef struct {
    void *data;
    size_t bytes;
} pl_instance;

/* Returns the zeroed block, or NULL with an error. */
static inline void *pl_instance_allocate(pl_instance *instance, size_t bytes, pl_error *error) {
    *instance = (pl_instance){calloc(1, bytes), bytes};
    if (!instance->data) (void)pl_fail_memory(error);
    return instance->data;
}

#endif
