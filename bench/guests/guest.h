/* Users' own solvers: solutions written for the judge, and plug-ins. Both end up as a shared
 * library that only a worker loads. */
#ifndef PL_BENCH_GUESTS_GUEST_H
#define PL_BENCH_GUESTS_GUEST_H

#include <limits.h>

#include "bench/guests/layouts.h"
#include "bench/options/settings.h"
#include "generators/generator.h"

enum { PL_NAME_BYTES = 160 };

typedef struct {
    pl_solver solver; /* with a name, and no kernels */
    char name[PL_NAME_BYTES];
    int own_length; /* of the name, before any number that tells it from a namesake */
    const pl_generator *generator;
    const char *file; /* as the user gave it */
    const pl_settings *flags;
    char library[PATH_MAX];
    char entry[PL_NAME_BYTES];     /* the judge's function, or the plug-in's own name for it */
    const pl_signature *signature; /* NULL for a plug-in */
    char sanitizer[PATH_MAX];      /* the runtime that a worker must preload, or "" */
} pl_guest;

typedef PL_ARRAY(pl_guest) pl_guests;

/* Builds each --source and opens each --plugin. Free `guests->items` even if this fails. */
bool pl_guests_gather(pl_guests *guests, const pl_settings *flags, bool sanitize, pl_error *error);

/* These two add a guest for each solver in the file that `guest` names. */
bool pl_guests_from_source(pl_guests *guests, pl_guest guest, bool sanitize, pl_error *error);
bool pl_guests_from_plugin(pl_guests *guests, pl_guest guest, pl_error *error);

/* Builds a solution again, once for each layout. */
bool pl_guest_lay_out(const pl_guest *guest, pl_guest layouts[PL_LAYOUTS], pl_error *error);

/* Why the guest is not to meet the instance, or NULL. `guest` may be NULL, for a built-in solver.
 */
const char *pl_guest_excuse(const pl_guest *guest, const void *instance, bool within_judge_limits);

#endif
