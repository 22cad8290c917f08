/* Every combination of the values that --set or --vary gives its keys. */
#ifndef PL_BENCH_OPTIONS_GRID_H
#define PL_BENCH_OPTIONS_GRID_H

#include "bench/options/words.h"
#include "bench/system/shell.h"

enum { PL_MOST_COMBINATIONS = 1000 };

typedef struct {
    pl_bindings bindings;
    const char *text; /* "level=3;tool=xz" */
} pl_point;

/* The first key changes slowest, and no words at all give one empty point. */
typedef struct {
    const pl_point *points;
    size_t count;
} pl_grid;

bool pl_grid_of(const pl_words *assignments, pl_grid *grid, pl_error *error);

/* The bindings of both. */
pl_point pl_join_points(const pl_point *a, const pl_point *b);

/* Fails on a key that no text has used, since its values would then all measure one thing. */
bool pl_check_keys_used(const pl_point *point, const char *where, pl_error *error);

#endif
