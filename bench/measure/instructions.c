#include "bench/measure/instructions.h"

#include <math.h>

#include "bench/system/child.h"
#include "bench/system/files.h"
#include "bench/system/interrupt.h"
#include "bench/system/machine.h"
#include "bench/system/shell.h"

/* Callgrind is about 35 times slower than the machine. */
static const double LENIENCE = 200;

/* Or a library's function would cost more the first time that it is called, and glibc would copy
 * and fill with an instruction of which callgrind counts each byte. */
static const char *const STEADY[] = {
    "LD_BIND_NOW=1",
    "GLIBC_TUNABLES=glibc.cpu.x86_rep_stosb_threshold=0xffffffffffff:"
    "glibc.cpu.x86_rep_movsb_threshold=0xffffffffffff",
    NULL};

/* Each process leaves a file of its own, whatever it does with its descriptors. */
static double sum_totals(const char *folder) {
    double sum = 0;
    pl_texts files = pl_find_in_folder(folder, "counts*");
    for (size_t i = 0; i < files.count; i++) {
        char total[32];
        if (pl_read_property(files.items[i], "totals", total, sizeof total))
            sum += strtod(total, NULL);
    }
    return sum;
}

static bool count_in(const char *folder, pl_measurement *m, size_t variant, uint32_t instances,
                     pl_error *error) {
    pl_result *result = &m->results[variant];
    pl_wrapper counter = {
        .kind = PL_COUNTER,
        .path = folder,
        .amount = instances,
        .limits = {.timeout_seconds = m->limits.timeout_seconds * LENIENCE + 60,
                   .memory_bytes = pl_machine_memory_bytes(),
                   .environment = pl_join_words(STEADY, m->limits.environment),
                   .launcher = PL_WORDS("valgrind", "--command-line-only=yes", "--tool=callgrind",
                                        "--vgdb=no", "--dump-line=no",
                                        pl_text("--log-file=%s/log.%%p", folder),
                                        pl_text("--callgrind-out-file=%s/counts.%%p", folder))}};
    result->instructions = NAN;
    bool ran = m->c->engine->wrap(m, variant, &counter, error);
    if (isnan(result->instructions)) result->instructions = sum_totals(folder) / instances;
    const char *name = m->c->variants.items[variant].name;
    if (!pl_not_interrupted(error)) return false;
    if (ran && result->status.code == PL_SKIPPED) return true;
    if (!ran || !pl_is_running(m, variant)) {
        return pl_fail(error, PL_CANNOT_RUN,
                       "callgrind cannot count %s, which failed there, as happens with AVX-512 "
                       "and under sanitizers: %s",
                       name, ran ? result->status.cause : error->message);
    }
    return result->instructions > 0 ||
           pl_fail(error, PL_CANNOT_RUN,
                   "callgrind cannot count %s: it found nothing that is timed, "
                   "as happens in a stripped program",
                   name);
}

bool pl_count_instructions(pl_measurement *m, size_t variant, uint32_t instances, pl_error *error) {
    const char *folder =
        pl_need_program("valgrind", "valgrind", error) ? pl_make_temporary_folder(error) : NULL;
    if (!folder) return false;
    bool ok = count_in(folder, m, variant, instances, error);
    pl_remove_tree(folder);
    return ok;
}
