/* C++ that the usual compiler is too old for. */
#ifndef PL_BENCH_BUILD_NEWER_H
#define PL_BENCH_BUILD_NEWER_H

#include "bench/build/languages.h"

/* Adds the newest g++-NN and the newest clang++-NN on PATH, each if it is newer than the source's
 * compiler. Adds none for C, or if the user has named a compiler. */
bool pl_find_newer_compilers(const pl_source_file *source, pl_texts *compilers, pl_error *error);

/* For a source that did not compile. If its text shows that its compiler is too old, the error
 * becomes PL_NOT_INSTALLED, and names a package. */
void pl_blame_old_compiler(const pl_source_file *source, pl_error *error);

#endif
