#include "bench/commands/setup.h"

#include <errno.h>
#include <sched.h>

#include "bench/system/machine.h"
#include "bench/system/remark.h"

static const double DEFAULT_TIMEOUT_SECONDS = 10, DEFAULT_THRESHOLD_PERCENT = 3;

bool pl_read_format(const pl_invocation *call, pl_format *format, pl_error *error) {
    static const pl_names names = {{"table", "csv", "markdown"}, PL_FORMATS};
    const char *given = pl_last_text(&call->flags.of[PL_OPTION_FORMAT]);
    for (*format = 0; *format < PL_FORMATS; ++*format)
        if (!given || strcmp(given, names.names[*format]) == 0) return true;
    return pl_fail_unknown(error, "format", given, &names);
}

bool pl_read_limits(const pl_invocation *call, pl_limits *limits, pl_error *error) {
    *limits = (pl_limits){.timeout_seconds = DEFAULT_TIMEOUT_SECONDS,
                          .memory_bytes = pl_machine_memory_bytes() / 2};
    return pl_override_limits(call, limits, error);
}

bool pl_override_limits(const pl_invocation *call, pl_limits *limits, pl_error *error) {
    const pl_words *flags = call->flags.of;
    uint64_t mib = limits->memory_bytes >> 20;
    if (!pl_words_real(&flags[PL_OPTION_TIMEOUT], PL_OPTION_TIMEOUT, 1e-9, 1e6,
                       &limits->timeout_seconds, error) ||
        !pl_words_whole(&flags[PL_OPTION_MEMORY], PL_OPTION_MEMORY, 1, UINT32_MAX, &mib, error))
        return false;
    limits->memory_bytes = mib << 20;
    return true;
}

bool pl_choose_core(const pl_invocation *call, bool always, int *cpu, pl_error *error) {
    const pl_words *named = &call->flags.of[PL_OPTION_CPU];
    uint64_t number = 0;
    if (!pl_words_whole(named, PL_OPTION_CPU, 0, CPU_SETSIZE - 1, &number, error)) return false;
    *cpu = named->count ? (int)number : always ? sched_getcpu() : -1;
    return *cpu < 0 || pl_pin_to_cpu(*cpu, error);
}

bool pl_read_plan(pl_invocation *call, pl_purpose purpose, pl_plan *plan, pl_error *error) {
    bool ok = pl_plan_build(plan, &call->flags, purpose, error);
    for (size_t i = 0; ok && i < plan->user_solvers.count; i++) {
        const pl_user_solver *user_solver = &plan->user_solvers.items[i];
        if (user_solver->name[user_solver->own_length])
            pl_remark("puzzlelab: note: %s runs as %s, since its name is taken", user_solver->file,
                      user_solver->name);
    }
    for (size_t i = 0; i < plan->omissions.count; i++)
        pl_remark("puzzlelab: left out: %s", plan->omissions.items[i].message);
    return ok;
}

bool pl_read_metric(const pl_invocation *call, bool *counted, pl_error *error) {
    static const pl_names metrics = {{"time", "instructions"}, 2};
    const char *given = pl_last_text(&call->flags.of[PL_OPTION_METRIC]);
    *counted = given && strcmp(given, "instructions") == 0;
    return !given || pl_names_have(&metrics, given) ||
           pl_fail_unknown(error, "metric", given, &metrics);
}

bool pl_read_rules(const pl_invocation *call, pl_comparison *comparison, pl_error *error) {
    const pl_words *flags = call->flags.of;
    double percent = DEFAULT_THRESHOLD_PERCENT;
    bool ok =
        pl_words_real(&flags[PL_OPTION_THRESHOLD], PL_OPTION_THRESHOLD, 0, 1e6, &percent, error);
    *comparison = (pl_comparison){.threshold = percent / 100,
                                  .strict = flags[PL_OPTION_STRICT].count > 0,
                                  .filters = &flags[PL_OPTION_FILTER],
                                  .accepted = &flags[PL_OPTION_ACCEPT]};
    return ok && pl_read_metric(call, &comparison->counted, error);
}

bool pl_allow_only(const pl_invocation *call, uint64_t options, const char *what, pl_error *error) {
    for (pl_option option = 0; option < PL_OPTIONS; option++)
        if (call->flags.of[option].count > 0 && !(options >> option & 1))
            return pl_fail(error, PL_BAD_INPUT, "--%s cannot go with %s", pl_options[option].name,
                           what);
    return true;
}

bool pl_flush_results(pl_error *error) {
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout)) return true;
    return pl_fail(error, PL_CANNOT_RUN, "cannot write to standard output: %s",
                   errno ? strerror(errno) : "a write failed");
}
