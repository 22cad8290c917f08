/* From a file of benchmarks, in C with the shim or in C++, to a Google Benchmark program. */
#ifndef PL_BENCH_BUILD_BENCHMARKS_H
#define PL_BENCH_BUILD_BENCHMARKS_H

#include "bench/build/languages.h"

/* Whether what --gbench was given is such a file, and not a program with its arguments. */
bool pl_is_benchmark_source(const char *given);

typedef struct {
    const char *path;
    const char *command; /* as a pl_compilation's */
} pl_built_benchmarks;

/* Of the source it needs the file, the flags, the compiler and the checkout, from which the file's
 * path starts. A file that is missing or does not compile is PL_BAD_INPUT. */
bool pl_build_benchmarks(pl_source_file source, pl_built_benchmarks *built, pl_error *error);

#endif
