/* A case's instances: where they come from, their pool, and whether this machine can hold it. */
#ifndef PL_BENCH_WORKLOADS_INSTANCES_H
#define PL_BENCH_WORKLOADS_INSTANCES_H

#include "bench/workloads/pool.h"

typedef enum {
    PL_FROM_A_FAMILY, /* made when they are needed */
    PL_FROM_A_COMMAND,
    PL_FROM_A_SIGNATURE,
    PL_FROM_A_FILE,
    PL_EDGE_CASES,
    PL_AWKWARD,
} pl_origin;

typedef struct {
    pl_origin origin;
    const char *family;     /* the column: a family's name, or else a word for the origin */
    const char *parameters; /* the family's, or file=PATH */
    pl_recipe recipe;       /* only its size and seed, unless they are from a family */
    uint32_t count;
    pl_pool pool;             /* which names the workload */
    bool within_judge_limits; /* whether a solution is spared what the judge would not send */
    double patience_seconds;  /* after which a slow solution meets only a sample; 0 for all */
    bool answered;            /* by the reference */

    /* For a function: the counter of its throughput, and what that counts in a call, on average. */
    const char *rate;
    double items;
} pl_instances;

/* Whether they are a random draw, which stands for others. */
static inline bool pl_instances_are_drawn(const pl_instances *in) {
    return in->origin == PL_FROM_A_FAMILY || in->origin == PL_FROM_A_COMMAND ||
           in->origin == PL_FROM_A_SIGNATURE;
}

/* Of one instance of their size. */
uint64_t pl_states_in(const pl_instances *in);

bool pl_instances_fill(pl_instances *in, pl_error *error);

/* Frees all that can be made again. Takes NULL too. */
void pl_instances_release(pl_instances *in);

/* Such as "lock random (dead=0.05), size 4". */
const char *pl_instances_title(const pl_instances *in);

/* Where an instance came from: "FILE:LINE" or "instance 3". */
const char *pl_instance_place(const pl_instances *in, size_t index);

/* A plain search keeps a distance, a parent and a place in its queue. */
enum { PL_SEARCH_BYTES_PER_STATE = 12 };

typedef struct {
    uint64_t pool_bytes;
    uint64_t reference_bytes; /* while it finds the right answers, before any other worker starts */
    uint64_t workers_bytes;   /* all the variants', which are alive together in a round */
} pl_footprint;

/* Of the pool and the reference alone, for instances of this length. */
pl_footprint pl_least_footprint(const pl_instances *in, uint64_t instance_bytes);
uint64_t pl_peak_bytes(pl_footprint footprint);
bool pl_check_room(const pl_instances *in, pl_footprint footprint, pl_error *error);

#endif
