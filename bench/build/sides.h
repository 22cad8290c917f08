/* What a user names as one side of the gate. */
#ifndef PL_BENCH_BUILD_SIDES_H
#define PL_BENCH_BUILD_SIDES_H

#include <limits.h>

#include "bench/build/layouts.h"
#include "generators/support/array.h"

#define PL_WORKING_TREE "."

enum { PL_BASE, PL_NEW, PL_SIDES };

static inline const char *pl_side_name(int side) {
    return side == PL_BASE ? "base" : "new";
}

typedef struct {
    enum { PL_REVISION, PL_PROGRAM, PL_SOLUTION, PL_PLUGIN } kind;
    const char *given;     /* borrowed */
    char commit[PATH_MAX]; /* a revision's; "" for the working tree */
    char label[2 * PATH_MAX];

    /* A program, or a revision once it is built. */
    char programs[PL_LAYOUTS][PATH_MAX];
    size_t layouts;
} pl_side;

/* A file is known by its content. Anything else must be a revision. */
bool pl_side_named(const char *given, pl_side *side, pl_error *error);
bool pl_revision_named(const char *given, pl_side *side, pl_error *error);

static inline bool pl_side_is_user_solver(const pl_side *side) {
    return side->kind == PL_SOLUTION || side->kind == PL_PLUGIN;
}

#endif
