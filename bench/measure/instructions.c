#include "bench/measure/instructions.h"

#include <fcntl.h>

#include "bench/system/interrupt.h"
#include "bench/system/machine.h"
#include "bench/system/output.h"

#define CALLGRIND "valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", "--vgdb=no"

static const char TOTAL[] = "== Collected : ";

/* Callgrind is about 35 times slower than the machine. */
static const double LENIENCE = 200;

/* Or a library's function would cost more the first time that it is called. */
static const char *const bound_at_start[] = {"LD_BIND_NOW=1", NULL};

bool pl_need_callgrind(pl_error *error) {
    pl_tool probe = {.words = (const char *[]){"valgrind", "--version", NULL},
                     .package = "valgrind"};
    return pl_run_tool(&probe, error);
}

/* A toggle that matches no function counts nothing, and says nothing either. */
static bool read_total(pl_scratch *log, bool ended_well, const char *subject, double *total,
                       pl_error *error) {
    *total = 0;
    if (!pl_scratch_rewind(log, error)) return false;
    for (char line[1024]; pl_next_line(log->stream, line, sizeof line);)
        if (strstr(line, TOTAL)) *total += strtod(strstr(line, TOTAL) + strlen(TOTAL), NULL);
    if (ended_well && *total > 0) return true;
    pl_scratch_show(log, 30, stderr);
    return pl_fail(error, PL_CANNOT_RUN, "callgrind cannot count %.500s: %s", subject,
                   ended_well ? "it found no solves, as happens in a stripped program"
                              : "it failed there, as it does with AVX-512 and under sanitizers");
}

bool pl_count_solves(const pl_case *c, const pl_variant *variant, uint32_t instances,
                     pl_limits limits, double *instructions, pl_error *error) {
    /* Counting is on within the timed block, and off again wherever the clock would be stopped. */
    static const char *const launcher[] = {CALLGRIND,
                                           "--main-stacksize=268435456",
                                           "--toggle-collect=pl_run_block",
                                           "--toggle-collect=pl_gb_keep_running",
                                           "--toggle-collect=pl_gb_pause",
                                           "--toggle-collect=pl_gb_resume",
                                           "--toggle-collect=pl_subject_prepare",
                                           "--toggle-collect=pl_subject_release",
                                           NULL};
    pl_scratch log = {0};
    if (!pl_scratch_open(&log, error)) return false;
    /* A worker's own environment names at most an allocator. */
    const char *const environment[] = {*bound_at_start,
                                       limits.environment ? *limits.environment : NULL, NULL};
    pl_limits counting = {.timeout_seconds = limits.timeout_seconds * LENIENCE + 60,
                          .memory_bytes = pl_machine_memory_bytes(),
                          .environment = environment,
                          .launcher = launcher,
                          .messages = log.descriptor};
    pl_process process;
    pl_reply reply;
    bool ran = pl_process_start(&process, &c->pool, variant, counting, error) &&
               pl_process_ask(&process, (pl_request){PL_TIME, 0, instances, 1}, &reply, error);
    pl_process_finish(&process);
    bool ok = pl_not_interrupted(error) && read_total(&log, ran && process.status.code == PL_OK,
                                                      variant->name, instructions, error);
    if (ok) *instructions /= instances;
    pl_scratch_close(&log);
    return ok;
}

bool pl_count_entrants(const pl_case *c, pl_limits limits, pl_race *race, pl_error *error) {
    for (size_t i = 0; i < c->variant_count; i++)
        if (race->entrants[i].status.code == PL_OK &&
            !pl_count_solves(c, &c->variants[i], c->count, limits, &race->entrants[i].instructions,
                             error))
            return false;
    return true;
}

/* Callgrind announces each program that it starts. A process that ends without having been
 * announced is a fork, whose count repeats all that its parent had done. */
static bool check_no_fork(pl_scratch *log, const char *command, pl_error *error) {
    PL_ARRAY(long) announced = {0};
    bool ok = pl_scratch_rewind(log, error);
    for (char line[1024]; ok && pl_next_line(log->stream, line, sizeof line);) {
        long process = strtol(line + strspn(line, "="), NULL, 10);
        if (strstr(line, "== Command: ")) ok = pl_append(&announced, process, error);
        bool known = !strstr(line, TOTAL);
        for (size_t i = 0; !known && i < announced.count; i++)
            known = announced.items[i] == process;
        ok = ok && (known || pl_fail(error, PL_BAD_INPUT,
                                     "callgrind cannot count '%.500s', which forks without "
                                     "starting another program, as a subshell does",
                                     command));
    }
    free(announced.items);
    return ok;
}

bool pl_count_command(const char *command, double timeout_seconds, double *instructions,
                      pl_error *error) {
    pl_scratch log = {0};
    if (!pl_scratch_open(&log, error)) return false;
    /* A descriptor of its own, since the command may send its standard error elsewhere. */
    char destination[32];
    snprintf(destination, sizeof destination, "--log-fd=%d", log.descriptor);
    fcntl(log.descriptor, F_SETFD, 0);
    pl_tool counter = {.words = (const char *[]){CALLGRIND, destination, "--trace-children=yes",
                                                 "sh", "-c", command, NULL},
                       .timeout_seconds = timeout_seconds * LENIENCE,
                       .environment = bound_at_start};
    bool ok = pl_run_tool(&counter, error) && check_no_fork(&log, command, error) &&
              read_total(&log, counter.wait_status == 0, command, instructions, error);
    pl_scratch_close(&log);
    return ok;
}
