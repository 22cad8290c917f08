/* Builds a revision of the lab itself, to be the worker of its own solvers. */
#ifndef PL_BENCH_BUILD_LAB_H
#define PL_BENCH_BUILD_LAB_H

#include "bench/build/builds.h"
#include "bench/build/layouts.h"

typedef enum { PL_AS_USERS_BUILD_IT, PL_ALIGNED, PL_IN_ALL_LAYOUTS } pl_lab_form;

/* One build of the lab for each layout, or else only the first. A revision that does not build is
 * no error, but one of another project is, of the kind PL_NO_PUZZLES. */
bool pl_build_lab(pl_build_cache *cache, const pl_revision *revision, pl_lab_form form, bool quiet,
                  pl_build_result *built, const char *programs[PL_LAYOUTS], pl_error *error);

#endif
