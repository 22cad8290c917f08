/* Files beside a solution that do not define its function. They go into an archive, from which the
 * linker takes those that are needed. */
#ifndef PL_BENCH_BUILD_HELPERS_H
#define PL_BENCH_BUILD_HELPERS_H

#include "bench/build/compiler.h"
#include "bench/build/user_solver.h"

typedef enum { PL_AS_USUAL, PL_FOR_LAYOUTS, PL_WAYS_TO_COMPILE } pl_way_to_compile;

typedef struct {
    pl_source_file source;
    const char *objects[PL_WAYS_TO_COMPILE]; /* each NULL until it is made */
    const char *failure;                     /* why it does not compile, or NULL */
} pl_helper;

/* Those with one compiler and one set of flags. */
struct pl_helpers {
    PL_ARRAY(pl_helper) files;
};

/* Code that does not compile is no error, since it may not be needed. */
bool pl_compile_helper(pl_helper *helper, pl_way_to_compile way, pl_error *error);

/* The same files for another compiler. `helpers` may be NULL, here and below. */
pl_helpers *pl_helpers_for_compiler(const pl_helpers *helpers, const char *compiler);

/* Sets the build's `libraries`. */
bool pl_link_helpers(pl_compilation *build, pl_helpers *helpers, pl_way_to_compile way,
                     pl_error *error);

/* Adds the way out to the error of a link that lacked a name. */
void pl_explain_missing_helper(const pl_helpers *helpers, pl_error *error);

#endif
