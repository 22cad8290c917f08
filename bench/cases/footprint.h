/* How much memory a case should take, and whether this machine has it. */
#ifndef PL_BENCH_PLAN_FOOTPRINT_H
#define PL_BENCH_PLAN_FOOTPRINT_H

#include "bench/cases/case.h"

typedef struct {
    uint64_t pool_bytes;
    uint64_t reference_bytes; /* while it finds the right answers, before any other worker starts */
    uint64_t workers_bytes;   /* all the variants', which are alive together in a round */
} pl_footprint;

/* Of the pool and the reference alone, for instances of this length. */
pl_footprint pl_least_footprint(const pl_instances *in, uint64_t instance_bytes);

/* Of a whole case; nothing for one without instances. Makes the case's first instance, to ask the
 * solvers about it, unless that alone is too much. `worker_limit_bytes` is where a worker would be
 * stopped. */
bool pl_case_footprint(const pl_case *c, uint64_t worker_limit_bytes, pl_footprint *footprint,
                       pl_error *error);

uint64_t pl_peak_bytes(pl_footprint footprint);

bool pl_check_room(const pl_instances *in, pl_footprint footprint, pl_error *error);

#endif
