/* A folder of results that is never overwritten, and never looks complete when it is not.
 *
 * It holds a file named INCOMPLETE until it is finished. Every other file grows as NAME.part, a
 * whole piece at a time, and gets its own name only when it is published. */
#ifndef PL_BENCH_RUNS_FOLDER_H
#define PL_BENCH_RUNS_FOLDER_H

#include <limits.h>
#include <stdint.h>
#include <stdio.h>

#include "bench/system/files.h"
#include "support/error.h"

typedef struct {
    const char *path;
    int lock; /* a descriptor while it is locked, and else 0 */
} pl_folder;

bool pl_folder_is_unfinished(const char *folder);

/* Finds a file whether it is published or still growing. NULL if it is neither. */
const char *pl_folder_find(const char *folder, const char *name);

/* `path` must be new or empty. NULL means results/<date and time>. */
bool pl_folder_create(pl_folder *folder, const char *path, pl_error *error);

/* The same for a command that cannot be resumed: what it left when it was cut off gives way. */
bool pl_folder_create_anew(pl_folder *folder, const char *path, pl_error *error);

/* The first free one of STEM, STEM_2, STEM_3 and so on. */
bool pl_folder_create_numbered(pl_folder *folder, const char *stem, pl_error *error);

/* Fails unless it holds only the marker, and perhaps the beginning of the one file. */
bool pl_folder_check_unused(const pl_folder *folder, const char *name, pl_error *error);

/* Keeps other processes from locking an unfinished folder, until this one unlocks it or dies. If
 * another has it, this fails after a moment, unless it is `patient`. */
bool pl_folder_lock(pl_folder *folder, bool patient, pl_error *error);
void pl_folder_unlock(pl_folder *folder);

/* A piece of a file, while it is printed to `out`. */
typedef struct {
    FILE *out;
    bool is_first; /* and so is to begin with any header */
    const char *path;
    off_t offset;
} pl_piece;

/* Ending adds all of the piece, or on failure none of it. A kill may leave its beginning. */
bool pl_begin_piece(const pl_folder *folder, const char *name, pl_piece *piece, pl_error *error);
bool pl_end_piece(pl_piece *piece, pl_error *error);

/* Returns when what was appended is on the disk. */
bool pl_folder_sync(const pl_folder *folder, const char *name, pl_error *error);

/* Lets a file, published or not, grow again from its first `bytes`. With 0 it is removed. */
bool pl_folder_reopen(const pl_folder *folder, const char *name, uint64_t bytes, pl_error *error);

/* Replaces any earlier file of the name. Does nothing if nothing was appended. */
bool pl_folder_publish(const pl_folder *folder, const char *name, pl_error *error);

typedef void pl_file_writer(const void *context, FILE *out);

/* A pl_file_writer for a string. */
void pl_write_text(const void *text, FILE *out);

/* Writes and publishes a file of one piece. */
bool pl_folder_save(const pl_folder *folder, const char *name, pl_file_writer *write_file,
                    const void *context, pl_error *error);

bool pl_folder_finish(const pl_folder *folder, pl_error *error);

/* Removes the files of a folder that was just made, and the folder, if it is still there. */
void pl_folder_discard(const pl_folder *folder);

#endif
