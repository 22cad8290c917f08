/* What a user names as one side of the gate. */
#ifndef PL_BENCH_BUILD_SIDES_H
#define PL_BENCH_BUILD_SIDES_H

#include "bench/build/builds.h"
#include "bench/build/layouts.h"
#include "support/array.h"

enum { PL_BASE, PL_NEW, PL_SIDES };

static inline const char *pl_side_name(int side) {
    return side == PL_BASE ? "base" : "new";
}

/* Its texts are borrowed, or the cache's. */
typedef struct {
    enum { PL_REVISION, PL_PROGRAM, PL_SOLUTION, PL_PLUGIN } kind;
    const char *given, *label;
    pl_revision revision;

    /* A program, or a revision of the lab once it is built. */
    const char *programs[PL_LAYOUTS];
    size_t layouts;
    const char *failure; /* if it does not build */
} pl_side;

/* A file is known by its content. Anything else must be a revision. */
bool pl_side_named(const char *given, pl_side *side, pl_error *error);

static inline pl_side pl_side_for(pl_revision revision) {
    return (pl_side){PL_REVISION, revision.name, revision.label, .revision = revision};
}

/* For a revision of the lab. `layouts` is 1 or PL_LAYOUTS for an aligned build, or 0 for one as
 * users make it. If it does not build, that is PL_BAD_INPUT. */
bool pl_build_lab(pl_build_cache *cache, pl_side *side, size_t layouts, bool quiet,
                  pl_error *error);

static inline bool pl_side_is_user_solver(const pl_side *side) {
    return side->kind == PL_SOLUTION || side->kind == PL_PLUGIN;
}

#endif
