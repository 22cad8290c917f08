#include "bench/engines/worker/profiler.h"
#include "bench/system/child.h"
#include "bench/system/machine.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

/* The library is optional, and found at run time, so its few types are declared here. */
typedef struct {
    int (*keep_sample)(void *context);
    void *context;
} profiler_options;

enum { MOST_GROWTH_BYTES = 512 << 20 };

static volatile sig_atomic_t solving, samples_kept;

static int keep_sample(void *context) {
    (void)context;
    samples_kept += solving;
    return solving;
}

/* Not static, so that the compiler neither renames it nor makes a copy under another name. */
__attribute__((noinline)) int32_t pl_profiled_solve(const pl_batch *batch, const void *instance) {
    solving = 1;
    int32_t answer = batch->subject->kernel.solve(instance, batch->workspace, NULL);
    solving = 0;
    return answer;
}

static void take_pass(pl_batch *batch) {
    for (size_t i = batch->first; i < batch->first + batch->count && !batch->wrong; i++) {
        ++*batch->solves_begun;
        const pl_loaded_solution *solution = batch->subject->solution;
        const void *kept = solution ? pl_kept_arguments(solution, i) : NULL;
        if (kept) {
            pl_profiled_solve(batch, kept);
            continue;
        }
        const void *prepared = pl_subject_prepare(batch->subject, pl_pool_instance(batch->pool, i));
        batch->wrong_answer = pl_profiled_solve(batch, prepared);
        pl_subject_release(batch->subject, prepared, i);
        batch->wrong_instance = i;
        batch->wrong = batch->wrong_answer != batch->pool->slots[i].answer;
    }
}

/* Both profilers announce themselves there. */
static void silence_standard_error(void) {
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
}

bool pl_profile_cpu(pl_batch *batch, uint32_t samples) {
    int (*start)(const char *path, const profiler_options *options);
    void (*stop)(void);
    const char *path = getenv(PL_PROFILE_VARIABLE);
    /* Or nearly all samples of a short call would fall on making its arguments. */
    pl_get_ready(batch);
    *batch->solves_begun = 0;
    if (!path || !pl_look_up(RTLD_DEFAULT, "ProfilerStartWithOptions", &start) ||
        !pl_look_up(RTLD_DEFAULT, "ProfilerStop", &stop) ||
        !start(path, &(profiler_options){keep_sample, NULL}))
        return false;
    /* A worker cannot be renewed here, so what the calls leave behind ends the profile early. */
    uint64_t most_bytes = pl_own_memory_bytes() + MOST_GROWTH_BYTES;
    for (int looked_at = -1; (uint32_t)samples_kept < samples && !batch->wrong;) {
        take_pass(batch);
        if (looked_at != samples_kept && pl_own_memory_bytes() > most_bytes) break;
        looked_at = samples_kept;
    }
    silence_standard_error();
    stop();
    return true;
}

bool pl_profile_heap(pl_batch *batch) {
    void (*start)(const char *prefix), (*stop)(void);
    char *(*get_profile)(void);
    const char *path = getenv(PL_PROFILE_VARIABLE);
    if (!path || !pl_look_up(RTLD_DEFAULT, "HeapProfilerStart", &start) ||
        !pl_look_up(RTLD_DEFAULT, "HeapProfilerStop", &stop) ||
        !pl_look_up(RTLD_DEFAULT, "GetHeapProfile", &get_profile))
        return false;
    silence_standard_error();
    start(path);
    take_pass(batch);
    char *profile = get_profile();
    stop();
    FILE *file = fopen(path, "we");
    bool written = file && profile && fputs(profile, file) >= 0;
    free(profile);
    return file && fclose(file) == 0 && written;
}
