/* Builds a revision by a shell command, in a checkout of its own in the cache. The user's checkout
 * and repository are only read. */
#ifndef PL_BENCH_BUILD_BUILDS_H
#define PL_BENCH_BUILD_BUILDS_H

#include "bench/build/entries.h"
#include "bench/build/revisions.h"
#include "bench/system/trace.h"

typedef struct {
    const char *command;
    const pl_words *overlay;           /* may be NULL */
    bool at_top;                       /* and not in the subfolder that the lab was started in */
    bool quiet;                        /* a failure shows no log */
    const pl_differences *differences; /* from the revisions that it is to meet; may be NULL */
} pl_build_request;

/* Its texts are borrowed or the cache's. */
typedef struct {
    const pl_revision *revision;
    const char *command;
    uint64_t hash;       /* of the files and the command, and so the same on any machine */
    const char *folder;  /* where the command ran */
    const char *failure; /* such as "does not build: ...", or NULL */

    /* For own_code.h. */
    const pl_differences *differences;
    const char *checkout, *all_builds; /* real paths: its own top, and the cache's folder */
    pl_trace products;                 /* what the command wrote there, or installed elsewhere */
    const pl_words *overlay;           /* as requested */
} pl_build_result;

/* A revision that does not build is no error, unless a full disk is the cause. */
bool pl_build_revision(pl_build_cache *cache, const pl_revision *revision, pl_build_request request,
                       pl_build_result *result, pl_error *error);

/* Where it ran, or NULL for the current folder if `build` is NULL. */
static inline const char *pl_build_folder(const pl_build_result *build) {
    return build ? build->folder : NULL;
}

/* Makes its failure an error, of PL_BAD_INPUT. */
bool pl_check_built(const pl_build_result *result, pl_error *error);

#endif
