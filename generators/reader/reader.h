/* The one reader of instance files. It streams, holding one instance at a time.
 *
 * It takes JSON, JSON Lines, and text pasted from a statement, the judge or test code.
 * docs/instances.md has the rules. */
#ifndef PL_GENERATORS_READER_READER_H
#define PL_GENERATORS_READER_READER_H

#include "generators/generator.h"

typedef struct {
    const pl_generator *generator;
    pl_instance instance;
    const char *file;
    size_t line; /* where it begins */
    bool has_expected;
    int32_t expected;
    const char *claim; /* the same for a user's problem, as JSON; or NULL */
    const char *note;  /* a remark for the user, or NULL */
} pl_given;

/* Borrows the given. Returning false stops the reading. */
typedef bool pl_instance_handler(void *context, const pl_given *given, pl_error *error);

/* Hands each instance to `handle`, and fails if there is none. `assumed`, if not NULL, is the
 * puzzle of an instance whose keys do not tell; if it is a user's problem, all instances are its
 * own. `text`, if not NULL, is read instead of the file.
 */
bool pl_read_instances(const char *path, const char *text, const pl_generator *assumed,
                       pl_instance_handler *handle, void *context, pl_error *error);

/* The same for a program's output, in which only JSON counts. `name` stands for the file in
 * messages. */
bool pl_read_json_lines(const char *path, const char *name, const pl_generator *assumed,
                        pl_instance_handler *handle, void *context, pl_error *error);

#endif
