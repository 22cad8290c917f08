/* A folder of results that is never overwritten, and never looks complete when it is not.
 *
 * It holds a file named INCOMPLETE until it is finished. Every other file grows as NAME.part, a
 * whole piece at a time, and gets its own name only when it is published. */
#ifndef PL_BENCH_RUNS_FOLDER_H
#define PL_BENCH_RUNS_FOLDER_H

#include <limits.h>
#include <stdio.h>

#include "generators/support/error.h"

typedef struct {
    char path[PATH_MAX];
} pl_folder;

/* `path` must be new or empty. NULL means results/<date and time>. */
bool pl_folder_create(pl_folder *folder, const char *path, pl_error *error);

/* The first free one of STEM, STEM_2, STEM_3 and so on. */
bool pl_folder_create_numbered(pl_folder *folder, const char *stem, pl_error *error);

/* Prints a piece of a file. `first` tells it to begin with any header. */
typedef void pl_piece_writer(const void *context, bool first, FILE *out);

/* Two pl_piece_writers: for a string, and for all of a FILE. */
void pl_write_text(const void *text, bool first, FILE *out);
void pl_write_copy(const void *stream, bool first, FILE *out);

/* Adds all of the piece, or on failure none of it. */
bool pl_folder_append(const pl_folder *folder, const char *name, pl_piece_writer *write_piece,
                      const void *context, pl_error *error);

/* Replaces any earlier file of the name. Does nothing if nothing was appended. */
bool pl_folder_publish(const pl_folder *folder, const char *name, pl_error *error);

/* Appends and publishes a file of one piece. */
bool pl_folder_save(const pl_folder *folder, const char *name, pl_piece_writer *write_piece,
                    const void *context, pl_error *error);

bool pl_folder_finish(const pl_folder *folder, pl_error *error);

/* Removes the files of a folder that was just made, and the folder, if it is still there. */
void pl_folder_discard(const pl_folder *folder);

#endif
