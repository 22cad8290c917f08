/* Compiles a solution into a shared library, or finds it in the cache. */
#ifndef PL_BENCH_BUILD_COMPILER_H
#define PL_BENCH_BUILD_COMPILER_H

#include "bench/build/user_solver.h"
#include "bench/system/scratch.h"

typedef struct {
    pl_user_solver *user_solver; /* whose library and sanitizer are filled in */
    char *unit;
    size_t unit_bytes;
    uint64_t source_hash; /* of the user's part of the unit */
    bool cpp, sanitize;
    bool aligned_object;  /* as the gate wants it, and not yet linked */
    const char *object;   /* one such to link in; may be NULL */
    pl_scratch *messages; /* gets what the compiler says; may be NULL */
} pl_build_job;

/* Code that does not compile is PL_BAD_INPUT. */
bool pl_compile(const pl_build_job *job, pl_error *error);

#endif
