/* The one reader of instance files. It streams, holding one instance at a time.
 *
 * It takes JSON, JSON Lines, and text pasted from a statement, the judge or test code.
 * docs/instances.md has the rules. */
#ifndef PL_GENERATORS_READER_READER_H
#define PL_GENERATORS_READER_READER_H

#include "generators/generator.h"
#include "generators/problem/problem.h"

/* An instance as a file or a generator gave it. */
typedef struct {
    const pl_generator *generator; /* NULL for a user's problem */
    pl_instance instance;
    const char *file;
    size_t line;         /* where it begins */
    const char *claim;   /* the answer that the file expects, as JSON; or NULL */
    bool claim_is_loose; /* a statement's, whose reals are rounded */
    const char *note;    /* a remark for the user, or NULL */
} pl_given;

/* Borrows the given. Returning false stops the reading. */
typedef bool pl_instance_handler(void *context, const pl_given *given, pl_error *error);

/* Hands each instance to `handle`, and fails if there is none. `assumed`, if not NULL, is the
 * puzzle of an instance whose keys do not tell. `text`, if not NULL, is read instead of the file.
 */
bool pl_read_instances(const char *path, const char *text, const pl_generator *assumed,
                       pl_instance_handler *handle, void *context, pl_error *error);

/* The same for a user's problem. With a `name`, which stands for the file in messages, it is a
 * program's output, in which only JSON counts. */
bool pl_read_arguments(const char *path, const char *name, const pl_problem *problem,
                       pl_instance_handler *handle, void *context, pl_error *error);

#endif
