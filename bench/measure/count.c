#include "bench/measure/count.h"

#include <math.h>

#include "bench/system/child.h"
#include "bench/system/files.h"
#include "bench/system/interrupt.h"
#include "bench/system/machine.h"
#include "bench/system/shell.h"

extern const char pl_library_tally[];
extern const unsigned pl_library_tally_bytes;

/* Callgrind is about 35 times slower than the machine. */
static const double LENIENCE = 200;

/* Or a library's function would cost more the first time that it is called, and glibc would copy
 * and fill with an instruction of which callgrind counts each byte. */
static const char *const STEADY[] = {
    "LD_BIND_NOW=1",
    "GLIBC_TUNABLES=glibc.cpu.x86_rep_stosb_threshold=0xffffffffffff:"
    "glibc.cpu.x86_rep_movsb_threshold=0xffffffffffff",
    NULL};

/* Left to itself, callgrind would take the caches of the machine that it runs on. */
static const char *const SIMULATION[] = {"--branch-sim=yes",   "--cache-sim=yes",
                                         "--I1=32768,8,64",    "--D1=32768,8,64",
                                         "--LL=8388608,16,64", NULL};

/* It takes the place of an --allocator, which is asked for the same blocks. */
static bool preload_tally(const char *folder, pl_limits *limits, pl_error *error) {
    const char *path = pl_path_in(folder, "tally.so"), *others = getenv("LD_PRELOAD");
    FILE *file = fopen(path, "we");
    bool written = file && fwrite(pl_library_tally, pl_library_tally_bytes, 1, file) == 1;
    if (!file || fclose(file) != 0 || !written) return pl_fail_to(error, "write", path);
    const char *preload = pl_text("LD_PRELOAD=%s", pl_join(path, ":", others ? others : ""));
    limits->environment = pl_join_words(limits->environment, PL_WORDS(preload));
    return true;
}

static pl_limits limits_for(const pl_measurement *m, const char *folder, pl_count_request request) {
    const char *const *callgrind = PL_WORDS(
        "valgrind", "--command-line-only=yes", "--tool=callgrind", "--vgdb=no", "--dump-line=no",
        "--compress-strings=no", pl_text("--log-file=%s/log.%%p", folder),
        pl_text("--callgrind-out-file=%s/" PL_COUNTS_FILE ".%%p", folder));
    return (pl_limits){
        .timeout_seconds = request.timeout_seconds,
        .memory_bytes = pl_machine_memory_bytes(),
        .environment = pl_join_words(STEADY, m->limits.environment),
        .launcher = pl_join_words(callgrind, request.kind == PL_WITH_MISSES ? SIMULATION : NULL)};
}

static bool count_in(const char *folder, pl_measurement *m, size_t variant,
                     pl_count_request request, pl_call_count *count, pl_error *error) {
    const pl_status *status = &m->results[variant].status;
    pl_wrapper counter = {.kind = PL_COUNTER,
                          .limits = limits_for(m, folder, request),
                          .path = folder,
                          .amount = request.instances,
                          .warm_passes = request.warm_passes,
                          .count = count};
    if (request.kind == PL_WITH_ALLOCATIONS && !preload_tally(folder, &counter.limits, error))
        return false;
    bool ran = m->c->engine->wrap(m, variant, &counter, error);
    if (!pl_not_interrupted(error)) return false;
    if (ran && status->code == PL_SKIPPED) return true;
    if (!ran || !pl_is_running(m, variant)) {
        return pl_fail(
            error, PL_CANNOT_RUN,
            "it failed under callgrind, as happens with AVX-512 and under sanitizers: %s",
            ran ? status->cause : error->message);
    }
    return count->mean.of[PL_INSTRUCTIONS] > 0 ||
           pl_fail(error, PL_CANNOT_RUN,
                   "callgrind found nothing that is timed, as happens in a stripped program");
}

bool pl_count_call(pl_measurement *m, size_t variant, pl_count_request request,
                   pl_call_count *count, pl_error *error) {
    *count = (pl_call_count){.instructions_doubt = NAN};
    const char *folder =
        pl_need_program("valgrind", "valgrind", error) ? pl_make_temporary_folder(error) : NULL;
    if (!folder) return false;
    bool ok = count_in(folder, m, variant, request, count, error);
    pl_remove_tree(folder);
    return ok;
}

bool pl_count_instructions(pl_measurement *m, size_t variant, uint32_t instances, pl_error *error) {
    pl_count_request request = {PL_ONLY_INSTRUCTIONS, instances,
                                .timeout_seconds = m->limits.timeout_seconds * LENIENCE + 60};
    /* A first pass stops the clock for each output, which would be most of a short call's count. */
    const pl_user_solver *own = m->c->variants.items[variant].user_solver;
    if (own && own->prototype && pl_has_outputs(own->prototype)) request.warm_passes = 1;
    pl_call_count count;
    if (!pl_count_call(m, variant, request, &count, error)) {
        return pl_not_interrupted(error) &&
               pl_fail_within(error,
                              "callgrind cannot count %s: ", m->c->variants.items[variant].name);
    }
    m->results[variant].instructions = count.mean.of[PL_INSTRUCTIONS];
    m->results[variant].instructions_doubt = count.instructions_doubt;
    return true;
}
