/* Builds revisions of the lab in a folder of the cache. It has a work tree, an index and an object
 * store of its own, so the user's checkout and repository are only read. The folder is kept, and
 * the next revision compiles only what differs. */
#ifndef PL_BENCH_BUILD_REVISIONS_H
#define PL_BENCH_BUILD_REVISIONS_H

#include "bench/build/sides.h"

/* All zeros is one that is not open yet. */
typedef struct {
    char folder[PATH_MAX - 64];
    char checkout[PATH_MAX], repository[PATH_MAX];
    int lock;
} pl_build_cache;

/* `layouts` is 1 or PL_LAYOUTS for an aligned build, or 0 for one as users make it. The programs
 * last until the next build for that side of the comparison. A revision that does not build is
 * PL_BAD_INPUT, and its log is shown unless `quiet`. */
bool pl_build_revision(pl_build_cache *cache, pl_side *side, int which, size_t layouts, bool quiet,
                       pl_error *error);

void pl_build_cache_close(pl_build_cache *cache);

#endif
