/* What two builds of the lab have, which may be more or less than this one has. */
#ifndef PL_BENCH_PLAN_CATALOGUE_H
#define PL_BENCH_PLAN_CATALOGUE_H

#include "bench/build/sides.h"
#include "bench/cases/case.h"

typedef struct {
    const char *puzzle, *name;
    bool in[PL_SIDES];
    pl_solver solver; /* for a solver: its name and its role */
    bool has_avx512[PL_SIDES];
} pl_listed;

/* A build without AVX-512 code runs its best instead. */
pl_isa pl_isa_on_side(const pl_listed *solver, int side, pl_isa wanted);

typedef PL_ARRAY(pl_listed) pl_listing;

/* Start from all zeros, and free both arrays. */
typedef struct {
    pl_listing solvers, families;
} pl_catalogues;

bool pl_catalogues_read(const pl_side sides[PL_SIDES], pl_catalogues *catalogues, pl_error *error);

/* Whether each side has the case, and whether they make other instances for it. */
bool pl_ask_for_case(const pl_side sides[PL_SIDES], const pl_instances *in, bool has[PL_SIDES],
                     bool *changed, pl_error *error);

#endif
