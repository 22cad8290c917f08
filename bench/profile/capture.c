#include "bench/profile/capture.h"

#include <dirent.h>
#include <unistd.h>

#include "bench/system/child.h"
#include "bench/system/files.h"
#include "bench/system/machine.h"

#define CPU_PROFILER "libprofiler.so.0"
#define HEAP_PROFILER "libtcmalloc.so.4"

/* For a thousand samples. A program that mostly waits gives few, however long it runs. */
static const double PATIENCE_SECONDS = 10;

typedef struct {
    char folder[PATH_MAX];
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
static bool take_files(capture *c, bool all_are_whole, pl_error *error) {
    DIR *files = opendir(c->folder);
    bool ok = true;
    for (const struct dirent *entry; ok && files && (entry = readdir(files));) {
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", c->folder, entry->d_name);
        FILE *file = *entry->d_name == '.' ? NULL : fopen(path, "re");
        if (!file) continue;
        bool whole =
            (c->heap ? pl_read_heap_profile : pl_read_cpu_profile)(file, &c->stacks, error);
        ok = whole || !all_are_whole;
        if (whole && c->raw && ftell(file) > c->raw_bytes) {
            c->raw_bytes = ftell(file);
            rewind(c->raw);
            pl_write_copy(file, true, c->raw);
        }
        fclose(file);
        unlink(path);
    }
    if (files) closedir(files);
    return ok;
}

static uint64_t total_of(const pl_stacks *stacks) {
    uint64_t total = 0;
    for (size_t i = 0; i < stacks->stacks.count; i++) total += stacks->stacks.items[i].weight;
    return total;
}

bool pl_capture_profile(pl_measurement *m, size_t variant, uint32_t samples, const char *root,
                        pl_profile *profile, FILE *raw, pl_error *error) {
    capture c = {.heap = profile->heap, .raw = raw};
    if (!pl_make_temporary_folder(c.folder, error)) return false;
    char path[PATH_MAX + 16];
    snprintf(path, sizeof path, "%s/profile", c.folder);
    pl_wrapper wrapper = {c.heap ? PL_HEAP_PROFILER : PL_CPU_PROFILER, m->limits, path, samples};
    /* Left to itself, the heap profiler writes further files as memory grows. */
    wrapper.limits.environment =
        c.heap ? PL_WORDS(("LD_PRELOAD=" HEAP_PROFILER), "HEAP_PROFILE_ALLOCATION_INTERVAL=0",
                          "HEAP_PROFILE_INUSE_INTERVAL=0")
               : PL_WORDS("LD_PRELOAD=" CPU_PROFILER);
    profile->whole_program = !m->c->instances;
    double deadline = pl_now_seconds() + PATIENCE_SECONDS * (samples > 1000 ? samples / 1e3 : 1);
    bool ok = true;
    for (bool more = true; more && pl_is_running(m, variant);) {
        ok = m->c->engine->wrap(m, variant, &wrapper, error) &&
             (!pl_is_running(m, variant) || take_files(&c, !profile->whole_program, error));
        more = ok && profile->whole_program && !c.heap && total_of(&c.stacks) < samples &&
               pl_now_seconds() < deadline;
    }
    ok = ok && (!pl_is_running(m, variant) || pl_profile_fold(profile, &c.stacks, root, error));
    pl_stacks_free(&c.stacks);
    pl_remove_tree(c.folder);
    return ok;
}
