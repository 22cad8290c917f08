/* The languages that a solution may be written in. */
#ifndef PL_BENCH_BUILD_LANGUAGES_H
#define PL_BENCH_BUILD_LANGUAGES_H

#include "bench/build/builds.h"
#include "bench/build/definitions.h"
#include "bench/system/scratch.h"
#include "bench/workloads/workload.h"

/* One file, while it is built. */
typedef struct {
    const struct pl_language *language;
    const char *file, *code, *cflags;
    const char *compiler;            /* of C, as --compiler names it; NULL for the usual one */
    const pl_build_result *checkout; /* that paths in the flags start from; may be NULL */
    bool sanitize;
    pl_scratch *messages; /* gets what the compiler says; may be NULL */
} pl_source_file;

/* Code that does not build is PL_BAD_INPUT. */
typedef struct pl_language {
    const char *endings;                      /* each with a space after it */
    const char *variable, *program, *package; /* the compiler or the interpreter */
    bool (*find)(const pl_source_file *source, const char *function, pl_definitions *found,
                 pl_error *error);
    bool (*build)(const pl_source_file *source, const pl_definition *definition,
                  pl_user_solver *solver, pl_error *error); /* may be NULL */

    /* One of these two: text to compile before the file, or the words that make the interpreter its
     * worker. */
    const char *prelude;
    const char *const *adapter;
    bool is_cpp;
} pl_language;

enum { PL_C, PL_CPP, PL_PY, PL_LANGUAGES };
extern const pl_language pl_languages[PL_LANGUAGES];

/* By the ending alone. NULL if it has none of theirs. */
const pl_language *pl_language_of(const char *path);

/* For the table. */
bool pl_find_compiled(const pl_source_file *source, const char *function, pl_definitions *found,
                      pl_error *error);
bool pl_build_compiled(const pl_source_file *source, const pl_definition *definition,
                       pl_user_solver *solver, pl_error *error);

#endif
