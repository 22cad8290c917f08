/* Runs one variant under one of gperftools' profilers. */
#ifndef PL_BENCH_PROFILE_CAPTURE_H
#define PL_BENCH_PROFILE_CAPTURE_H

#include "bench/engines/engine.h"
#include "bench/profile/profile.h"

bool pl_need_profiler(bool heap, pl_error *error);

typedef struct {
    uint32_t samples;
    double patience_seconds; /* a program is run again until it has given the samples, or this has
                                passed */
    const char *root;
    FILE *raw; /* unless NULL, gets the largest of gperftools' own files */
} pl_capture_request;

/* For an open measurement. Adds to a profile that says whether it is of the heap, and which holds
 * only if the variant is still running afterwards. */
bool pl_capture_profile(pl_measurement *m, size_t variant, pl_capture_request request,
                        pl_profile *profile, pl_error *error);

#endif
