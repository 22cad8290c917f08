#include "bench/profile/capture.h"

#include "bench/engines/worker/check.h"
#include "bench/engines/worker/profiler.h"
#include "bench/system/child.h"

#define CPU_PROFILER "libprofiler.so.0"
#define HEAP_PROFILER "libtcmalloc.so.4"

bool pl_need_profiler(const pl_profiling *profiling, pl_error *error) {
    return pl_need_library(profiling->heap ? HEAP_PROFILER : CPU_PROFILER,
                           "libgoogle-perftools-dev", error);
}

bool pl_capture_profile(const pl_case *c, const pl_variant *variant, const pl_profiling *profiling,
                        pl_capture *capture, pl_error *error) {
    if (!pl_scratch_open(&capture->file, error)) return false;
    char destination[96];
    snprintf(destination, sizeof destination, PL_PROFILE_VARIABLE "=%s", capture->file.path);
    /* The CPU-time timer ticks only a few hundred times a second, whatever is asked of it. */
    const char *for_cpu[] = {destination, ("LD_PRELOAD=" CPU_PROFILER), "CPUPROFILE_REALTIME=1",
                             "CPUPROFILE_FREQUENCY=4000", NULL};
    /* Left to itself, the heap profiler writes further files as memory grows. */
    const char *for_heap[] = {destination, ("LD_PRELOAD=" HEAP_PROFILER),
                              "HEAP_PROFILE_ALLOCATION_INTERVAL=0", "HEAP_PROFILE_INUSE_INTERVAL=0",
                              NULL};
    pl_limits limits = profiling->limits;
    limits.environment = profiling->heap ? for_heap : for_cpu;

    pl_process process;
    pl_request request = {profiling->heap ? PL_PROFILE_HEAP : PL_PROFILE_CPU, 0, c->count,
                          profiling->samples};
    pl_reply reply;
    bool ok = pl_start_for_whole_pool(&process, c, variant, limits, error) &&
              pl_process_ask(&process, request, &reply, error);
    pl_process_stop(&process);
    capture->status = process.status;
    capture->workspace_bytes = process.workspace_bytes;
    if (!ok || process.status.code != PL_OK) return ok;
    return (profiling->heap ? pl_read_heap_profile : pl_read_cpu_profile)(capture->file.stream,
                                                                          &capture->stacks, error);
}

void pl_capture_free(pl_capture *capture) {
    pl_scratch_close(&capture->file);
    pl_stacks_free(&capture->stacks);
}
