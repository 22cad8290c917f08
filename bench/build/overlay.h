/* Files of the working tree that are laid over a checkout: its changes, and those of --overlay. */
#ifndef PL_BENCH_BUILD_OVERLAY_H
#define PL_BENCH_BUILD_OVERLAY_H

#include <stdint.h>

#include "bench/options/words.h"
#include "support/memory.h"

/* The paths that differ from HEAD or are new, but for those that git ignores and the lab's own
 * results. They end at NULL, and are NULL if there is none. */
bool pl_list_changes(const char *const **changes, pl_error *error);

typedef struct {
    const char *top;            /* of the working tree */
    const char *const *changes; /* may be NULL */
    const pl_words *named;      /* by --overlay, from the current folder; may be NULL */
} pl_overlay;

/* Mixes the files' names and contents into `*hash`. Unless `checkout` is NULL it also copies them
 * there, and removes those that are gone. */
bool pl_apply_overlay(const pl_overlay *overlay, const char *checkout, uint64_t *hash,
                      pl_error *error);

#endif
