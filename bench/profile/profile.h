/* A profile with names: its weight by whole stack, by function and by line. */
#ifndef PL_BENCH_PROFILE_PROFILE_H
#define PL_BENCH_PROFILE_PROFILE_H

#include "bench/profile/symbols.h"

typedef struct {
    const char *name;
    uint64_t weight;
} pl_count;

/* Sorted by name, with a stack right before those that extend it. No name stands twice. */
typedef PL_ARRAY(pl_count) pl_counts;

/* Start from all zeros but for the first two. Its names belong to the scope. */
typedef struct pl_profile {
    const char *title;
    bool heap;                 /* weights are bytes, not samples */
    bool whole_program;        /* and not only its solves */
    double wall_clock_seconds; /* of the last launch, if the next may be sampled by that clock */
    int spoiled_launches;
    uint64_t total;
    pl_counts stacks;         /* "root;outer;inner" */
    pl_counts own, inclusive; /* by function: without and with what it calls */
    pl_counts lines;

    /* For a differential flame graph: an earlier profile, and this one's time over that one's. */
    const struct pl_profile *before;
    double slowdown;
} pl_profile;

/* `root` takes the place of the harness's frames. */
bool pl_profile_fold(pl_profile *profile, const pl_stacks *stacks, const char *root,
                     pl_error *error);
void pl_profile_free(pl_profile *profile);

/* For a profile with a `before`: how much of the slowdown lies in the stacks that begin with the
 * first `length` bytes of `stack`, as a share. */
double pl_share_of_slowdown(const pl_profile *profile, const char *stack, size_t length);

enum { PL_MOST_SLOWED = 3 };

typedef struct {
    const char *function; /* NULL after the last */
    double share;         /* of the slowdown */
    double certainty;     /* that its time grew at all, in standard errors */
} pl_slowed;

/* Likewise the functions whose own time grew most, the worst first. */
void pl_find_slowed(const pl_profile *profile, pl_slowed found[PL_MOST_SLOWED]);

/* Two pl_file_writers for a pl_profile. */
void pl_write_folded(const void *profile, FILE *out);
void pl_write_flame_graph(const void *profile, FILE *out);

#endif
