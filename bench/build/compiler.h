/* Compiles a user's code, or finds the product in the cache. */
#ifndef PL_BENCH_BUILD_COMPILER_H
#define PL_BENCH_BUILD_COMPILER_H

#include "bench/build/languages.h"

typedef struct {
    const pl_source_file *source;
    const char *unit; /* the text to compile; NULL for the file as it is */
    enum {
        PL_LIBRARY,
        PL_PREPROCESSED,
        PL_OBJECT,
        PL_ALIGNED_OBJECT, /* as the gate wants it, and not yet linked */
        PL_BENCHMARKS,     /* a program, with Google Benchmark's `main` unless it has one */
    } product;
    const char *object; /* one such to link in; may be NULL */
    const char *const
        *libraries; /* words for libraries and their headers, ending at NULL; may be NULL */

    /* What comes of it. */
    const char *path;
    const char *sanitizer;       /* the runtime that a worker must preload, or "" */
    const char *why_unsanitized; /* though the source asks for it; or NULL */
    const char *command;         /* with the flags and the version that would build it again */
} pl_compilation;

/* What the user has put in its variable, such as $CXX; NULL for nothing. */
const char *pl_named_program(const pl_language *language);

/* The words that start its compiler or interpreter. NULL, with the package to install, if that is
 * missing. */
const char *const *pl_language_program(const pl_language *language, pl_error *error);

/* The first line that its compiler or interpreter prints for --version. NULL on failure. */
const char *pl_ask_version(const pl_source_file *source, pl_error *error);

typedef struct {
    bool is_clang;
    long major;
} pl_compiler_release;

/* Of the compiler that would build it. */
bool pl_ask_release(const pl_source_file *source, pl_compiler_release *release, pl_error *error);

/* So that the compiler and the profiler speak of the user's own file and lines. The second gives
 * the code alone, after such a mark. */
void pl_print_line_mark(size_t line, const char *file, FILE *out);
const char *pl_unit_as_written(const pl_source_file *source);

/* Code that does not compile is PL_BAD_INPUT. */
bool pl_compile(pl_compilation *build, pl_error *error);

#endif
