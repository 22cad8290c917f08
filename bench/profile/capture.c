#include "bench/profile/capture.h"

#include <unistd.h>

#include "bench/system/child.h"
#include "bench/system/files.h"
#include "bench/system/machine.h"

#define CPU_PROFILER "libprofiler.so.0"
#define HEAP_PROFILER "libtcmalloc.so.4"

enum { MOST_SPOILED = 4 };

typedef struct {
    const char *folder;
    bool heap;
    pl_stacks stacks;
    FILE *raw;
    long raw_bytes;
} capture;

bool pl_need_profiler(bool heap, pl_error *error) {
    return pl_need_library(heap ? HEAP_PROFILER : CPU_PROFILER, "libgoogle-perftools-dev", error);
}

/* Each process leaves a file. One that ended by _exit or exec, as shells do, leaves it unfinished.
 */
static bool take_files(capture *c, bool wanted, bool all_are_whole, pl_error *error) {
    pl_texts files = pl_find_in_folder(c->folder, "*");
    bool ok = true;
    for (size_t i = 0; ok && i < files.count; i++) {
        FILE *file = fopen(files.items[i], "re");
        if (!file) continue;
        bool whole = wanted && pl_read_stacks(file, c->heap, &c->stacks, error);
        ok = whole || !all_are_whole;
        if (whole && c->raw && ftell(file) > c->raw_bytes) {
            c->raw_bytes = ftell(file);
            rewind(c->raw);
            pl_write_copy(file, c->raw);
        }
        fclose(file);
        unlink(files.items[i]);
    }
    return ok;
}

static uint64_t total_of(const pl_stacks *stacks) {
    uint64_t total = 0;
    for (size_t i = 0; i < stacks->stacks.count; i++) total += stacks->stacks.items[i].weight;
    return total;
}

/* The CPU-time timer gives only 250 samples a second. The wall clock's is as true for a program
 * that works on one thread and does not wait. */
static bool suits_the_wall_clock(const pl_ending *e) {
    return e->wait_status == 0 && !e->breach && (double)e->waits < 8 + 100 * e->seconds &&
           e->cpu_seconds > 0.8 * e->seconds && e->cpu_seconds < 1.05 * e->seconds;
}

/* The wall clock is tried after a first launch has shown that it may suit, and given up if it keeps
 * failing. */
static bool launch(capture *c, pl_measurement *m, size_t variant, pl_wrapper wrapper,
                   pl_profile *profile, pl_error *error) {
    pl_ending ending = {.wait_status = -1};
    wrapper.ending = &ending;
    wrapper.by_wall_clock = profile->wall_clock_seconds > 0;
    if (wrapper.by_wall_clock)
        wrapper.limits.timeout_seconds = 2 + 10 * profile->wall_clock_seconds;
    if (!m->c->engine->wrap(m, variant, &wrapper, error)) return false;
    bool suits = !c->heap && suits_the_wall_clock(&ending),
         spoiled = wrapper.by_wall_clock && !(suits && pl_is_running(m, variant));
    if (spoiled) m->results[variant].status = (pl_status){0};
    profile->spoiled_launches += spoiled;
    profile->wall_clock_seconds =
        suits && profile->spoiled_launches < MOST_SPOILED ? ending.seconds : 0;
    return !pl_is_running(m, variant) || take_files(c, !spoiled, !profile->whole_program, error);
}

bool pl_capture_profile(pl_measurement *m, size_t variant, pl_capture_request request,
                        pl_profile *profile, pl_error *error) {
    capture c = {pl_make_temporary_folder(error), profile->heap, .raw = request.raw};
    if (!c.folder) return false;
    pl_wrapper wrapper = {c.heap ? PL_HEAP_PROFILER : PL_CPU_PROFILER, m->limits,
                          pl_path_in(c.folder, "profile"), .amount = request.samples};
    /* Left to itself, the heap profiler writes further files as memory grows. */
    wrapper.limits.environment =
        c.heap ? PL_WORDS(("LD_PRELOAD=" HEAP_PROFILER), "HEAP_PROFILE_ALLOCATION_INTERVAL=0",
                          "HEAP_PROFILE_INUSE_INTERVAL=0")
               : PL_WORDS("LD_PRELOAD=" CPU_PROFILER);
    profile->whole_program = !pl_batches_calls(m->c);
    double deadline = pl_now_seconds() + request.patience_seconds;
    bool ok = true;
    for (bool more = true; more && pl_is_running(m, variant);) {
        pl_scope scope = pl_open_scope();
        ok = launch(&c, m, variant, wrapper, profile, error);
        pl_end_batch(scope, m, variant, ok, error);
        more = ok && profile->whole_program && !c.heap && total_of(&c.stacks) < request.samples &&
               pl_now_seconds() < deadline;
    }
    ok = ok &&
         (!pl_is_running(m, variant) || pl_profile_fold(profile, &c.stacks, request.root, error));
    pl_stacks_free(&c.stacks);
    pl_remove_tree(c.folder);
    return ok;
}
