/* Cuts an instance on which a solver fails down to one that still shows the fault. */
#ifndef PL_BENCH_MEASURE_SHRINK_H
#define PL_BENCH_MEASURE_SHRINK_H

#include "bench/engines/worker/process.h"

typedef struct {
    pl_instance instance;
    pl_instance earlier; /* the call that must come first, if the fault needs one; else empty */
    size_t index, earlier_index; /* of those in the pool that they came from */
    pl_status status;
    char *right; /* the answer; may be NULL */
    bool was_shrunk;

    enum {
        PL_MINIMAL,     /* no single simplification keeps the fault */
        PL_CUT_SHORT,   /* time ran out first */
        PL_UNREPEATABLE /* it did not happen again in a fresh worker, and is as it was found */
    } outcome;
} pl_counterexample;

/* Needs prepared instances, and a status that names one of its instances. */
bool pl_shrink(const pl_instances *in, const pl_variant *variant, pl_limits limits,
               const pl_status *status, pl_counterexample *found, pl_error *error);

void pl_counterexample_free(pl_counterexample *found);

/* Runs the solver on it once more. */
bool pl_replay(const pl_instances *in, const pl_variant *variant, pl_limits limits,
               const pl_counterexample *found, pl_status *status, pl_error *error);

#endif
