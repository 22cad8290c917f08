/* Users' own solvers: solutions written for the judge, and plug-ins. Both end up as a shared
 * library that only a worker loads. */
#ifndef PL_BENCH_BUILD_USER_SOLVER_H
#define PL_BENCH_BUILD_USER_SOLVER_H

#include <limits.h>

#include "bench/build/layouts.h"
#include "bench/options/settings.h"
#include "bench/system/arena.h"
#include "generators/generator.h"

enum { PL_NAME_BYTES = 160 };

typedef struct {
    pl_solver solver; /* with a name, and no kernels */
    char name[PL_NAME_BYTES];
    int own_length; /* of the name, before any number that tells it from a namesake */
    const pl_generator *generator;
    const char *file; /* as the user gave it */
    const char *cflags;
    char build[512]; /* the compiler, its flags and a hash of the source; "" for a plug-in */
    char library[PATH_MAX];
    char entry[PL_NAME_BYTES];     /* the judge's function, or the plug-in's own name for it */
    const pl_signature *signature; /* NULL for a plug-in */
    char sanitizer[PATH_MAX];      /* the runtime that a worker must preload, or "" */
} pl_user_solver;

typedef PL_ARRAY(pl_user_solver) pl_user_solvers;

/* Builds each --source, once for each combination of --vary, and opens each --plugin. Free
 * `user_solvers->items` even if this fails. */
bool pl_user_solvers_gather(pl_user_solvers *user_solvers, const pl_settings *flags, bool sanitize,
                            pl_arena *arena, pl_error *error);

/* These two add a user solver for each solver in the file that `user_solver` names. */
bool pl_user_solvers_from_source(pl_user_solvers *user_solvers, pl_user_solver user_solver,
                                 bool sanitize, pl_error *error);
bool pl_user_solvers_from_plugin(pl_user_solvers *user_solvers, pl_user_solver user_solver,
                                 pl_error *error);

/* Builds a solution again, once for each layout. */
bool pl_user_solver_lay_out(const pl_user_solver *user_solver, pl_user_solver layouts[PL_LAYOUTS],
                            pl_error *error);

/* Why the user solver is not to meet the instance, or NULL. `user_solver` may be NULL, for a
 * built-in solver.
 */
const char *pl_skip_reason(const pl_user_solver *user_solver, const void *instance,
                           bool within_judge_limits);

#endif
