/* A puzzle's workload: where its instances come from, and their pool. */
#ifndef PL_BENCH_CASES_INSTANCES_H
#define PL_BENCH_CASES_INSTANCES_H

#include "bench/cases/pool.h"
#include "support/memory.h"

#define PL_AWKWARD "awkward"
#define PL_GENERATED "generated"

typedef struct {
    pl_recipe recipe;   /* without a family when the instances were read */
    const char *origin; /* the family's name, "input", "edge-cases", PL_AWKWARD or PL_GENERATED */
    const char *parameters; /* the family's, or file=PATH */
    uint32_t count;
    bool within_judge_limits; /* whether a solution is spared what the judge would not send */
    pl_pool pool;             /* a family's stays empty until pl_instances_fill */
    double patience_seconds;  /* after which a slow solution meets only a sample; 0 for all */
    bool answered;            /* by the reference */
} pl_instances;

/* About a million states' worth. It follows from the recipe alone, so that a workload is the same
 * on every machine, and is enough that a branch predictor cannot learn the pool. */
uint32_t pl_default_count(const pl_recipe *recipe);

/* Whether they are a random draw, which stands for others. */
static inline bool pl_instances_are_drawn(const pl_instances *in) {
    return in->recipe.family || (in->origin && strcmp(in->origin, PL_GENERATED) == 0);
}

bool pl_instances_fill(pl_instances *in, pl_error *error);

/* Frees a pool that can be made again. Takes NULL too. */
void pl_instances_release(pl_instances *in);

/* Such as "lock random (dead=0.05), size 4". */
const char *pl_instances_title(const pl_instances *in);

/* Where an instance came from: "FILE:LINE" or "instance 3". */
const char *pl_instance_place(const pl_instances *in, size_t index);

#endif
