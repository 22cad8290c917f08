/* The cache of compiled solutions.
 *
 * An entry is named by the compiler, its words and the text. The user's own headers are known only
 * after a build, so the entry lists them, and the library's name takes in their contents. */
#ifndef PL_BENCH_BUILD_CACHE_H
#define PL_BENCH_BUILD_CACHE_H

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#include "generators/support/error.h"

enum { PL_CACHE_FOLDER_BYTES = PATH_MAX - 128 };

/* Creates the user's own folder for builds, if need be. */
bool pl_cache_folder(char folder[PL_CACHE_FOLDER_BYTES], pl_error *error);

/* Mixes in the size and date of a program on PATH, which an upgrade changes. */
uint64_t pl_hash_program(const char *name, uint64_t hash);

typedef struct {
    const char *ending; /* the caller's part: of what is built, such as "so" */
    char stem[PATH_MAX - 64];
    /* Where the compiler is to write: its list of headers, in make's syntax, and the library. */
    char draft_inputs[PATH_MAX], draft_library[PATH_MAX];
} pl_cache_entry;

bool pl_cache_entry_for(const char *const *words, const char *text, size_t bytes,
                        pl_cache_entry *entry, pl_error *error);

bool pl_cache_find(const pl_cache_entry *entry, char library[PATH_MAX]);

/* Renames the drafts into place, so that two runs at once never see half a file. */
bool pl_cache_store(const pl_cache_entry *entry, char library[PATH_MAX], pl_error *error);
void pl_cache_discard_drafts(const pl_cache_entry *entry);

#endif
