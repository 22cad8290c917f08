/* Small steps with files that the C library leaves half done. */
#ifndef PL_BENCH_SYSTEM_FILES_H
#define PL_BENCH_SYSTEM_FILES_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

/* Writes all the bytes, or fails with errno set. */
bool pl_write_at(int descriptor, const void *data, size_t bytes, uint64_t offset);

/* Of the rest of the stream, and of the hash so far. */
uint64_t pl_hash_stream(FILE *stream, uint64_t hash);

/* Creates the folder and any above it, or fails with errno set. */
bool pl_make_folders(char *path, mode_t mode);

/* Finds the next program of this name in `*search`, a PATH or NULL, and moves on past its folder.
 */
bool pl_next_on_path(const char **search, const char *name, char found[PATH_MAX]);

/* Finds the first line of a /proc or /sys file that starts with `key`, and gives what follows the
 * key and any colon. The key "" gives the first line. Leaves "" where there is none. */
bool pl_read_property(const char *path, const char *key, char *value, size_t room);

#endif
