/* Runs one solver under one of gperftools' profilers. */
#ifndef PL_BENCH_PROFILE_CAPTURE_H
#define PL_BENCH_PROFILE_CAPTURE_H

#include "bench/engines/worker/process.h"
#include "bench/profile/stacks.h"
#include "bench/system/scratch.h"

typedef struct {
    bool heap;
    uint32_t samples; /* the fewest for a CPU profile */
    pl_limits limits;
} pl_profiling;

/* Start from all zeros. Only the status holds unless it is PL_OK. */
typedef struct {
    pl_status status;
    uint64_t workspace_bytes;
    pl_scratch file; /* as gperftools wrote it */
    pl_stacks stacks;
} pl_capture;

bool pl_need_profiler(const pl_profiling *profiling, pl_error *error);

/* Needs a prepared case. Free the capture even if this fails. */
bool pl_capture_profile(const pl_case *c, const pl_variant *variant, const pl_profiling *profiling,
                        pl_capture *capture, pl_error *error);
void pl_capture_free(pl_capture *capture);

#endif
