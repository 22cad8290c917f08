/* The cache of compiled solutions.
 *
 * An entry is named by the compiler, its words and the text. The user's own headers are known only
 * after a build, so the entry lists them, and the library's name takes in their contents. */
#ifndef PL_BENCH_BUILD_CACHE_H
#define PL_BENCH_BUILD_CACHE_H

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#include "support/error.h"

/* Creates the user's own folder for builds, if need be. NULL on failure. */
const char *pl_cache_folder(pl_error *error);

/* Mixes in the size and date of a program on PATH, which an upgrade changes. */
uint64_t pl_hash_program(const char *name, uint64_t hash);

typedef struct {
    /* The caller's part. */
    const char *ending; /* of what is built, such as "so" */
    const char *folder; /* where the compiler runs; NULL for the current one */

    const char *stem;
    /* Where the compiler is to write: its list of headers, in make's syntax, and the library. */
    const char *draft_inputs, *draft_library;
    const char *library; /* once it is found or stored */
} pl_cache_entry;

bool pl_cache_entry_for(const char *const *words, const char *text, pl_cache_entry *entry,
                        pl_error *error);

bool pl_cache_find(pl_cache_entry *entry);

/* Renames the drafts into place, so that two runs at once never see half a file. */
bool pl_cache_store(pl_cache_entry *entry, pl_error *error);
void pl_cache_discard_drafts(const pl_cache_entry *entry);

#endif
