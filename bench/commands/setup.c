#include "bench/commands/setup.h"

#include <errno.h>
#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "bench/plan/suite.h"
#include "bench/system/child.h"
#include "bench/system/interrupt.h"
#include "bench/system/output.h"
#include "bench/system/remark.h"
#include "support/number.h"

static const double PROGRAM_TIMEOUT_SECONDS = 600, DEFAULT_THRESHOLD_PERCENT = 3;

/* Of a time limit: for starting, and for saving and judging the run. */
static const double RESERVED_SECONDS = 0.03, RESERVED_SHARE = 0.01;

bool pl_read_format(const pl_invocation *call, pl_format *format, pl_error *error) {
    static const pl_names names = {{"table", "csv", "markdown"}, PL_FORMATS};
    const char *given = pl_last_text(&call->flags.of[PL_OPTION_FORMAT]);
    for (*format = 0; *format < PL_FORMATS; ++*format)
        if (!given || strcmp(given, names.names[*format]) == 0) return true;
    return pl_fail_unknown(error, "format", given, &names);
}

static bool read_metric(const pl_invocation *call, pl_metric *metric, pl_error *error) {
    const char *given = pl_last_text(&call->flags.of[PL_OPTION_METRIC]);
    pl_names valid = {0};
    for (*metric = 0; *metric < PL_METRICS; ++*metric) {
        if (!given || strcmp(given, pl_metric_name(*metric)) == 0) return true;
        pl_names_add(&valid, pl_metric_name(*metric));
    }
    return pl_fail_unknown(error, "metric", given, &valid);
}

bool pl_read_limits(const pl_invocation *call, pl_limits *limits, pl_error *error) {
    *limits =
        (pl_limits){.timeout_seconds = pl_selects_programs(&call->flags) ? PROGRAM_TIMEOUT_SECONDS
                                                                         : PL_SOLVE_TIMEOUT_SECONDS,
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

bool pl_read_cpus(const pl_invocation *call, cpu_set_t *cpus, pl_error *error) {
    const char *given = pl_last_text(&call->flags.of[PL_OPTION_CPU]);
    CPU_ZERO(cpus);
    for (const char *at = given && strcmp(given, "all") != 0 ? given : NULL; at;) {
        uint64_t number;
        size_t length = strcspn(at, ",");
        const char *item = pl_text("%.*s", (int)length, at);
        if (!pl_parse_whole("cpu", item, 0, CPU_SETSIZE - 1, &number, error)) return false;
        CPU_SET(number, cpus);
        at = at[length] ? at + length + 1 : NULL;
    }
    return true;
}

bool pl_move_to_cpus(const pl_invocation *call, pl_error *error) {
    cpu_set_t cpus;
    return pl_read_cpus(call, &cpus, error) &&
           (CPU_COUNT(&cpus) == 0 || pl_pin_to_cpus(&cpus, error));
}

bool pl_check_flags_suit(const pl_invocation *call, pl_error *error) {
    static const uint64_t for_commands = PL_TAKES(COMMAND) | PL_TAKES(STDIN) | PL_TAKES(SHELL) |
                                         PL_TAKES(IGNORE_FAILURE),
                          for_gbench = PL_TAKES(GBENCH) | PL_TAKES(VARIANTS),
                          for_programs = PL_TAKES(NAME) | PL_TAKES(SETUP) | PL_TAKES(PREPARE) |
                                         PL_TAKES(CLEANUP) | PL_TAKES(BUILD) | PL_TAKES(OVERLAY),
                          for_puzzles = PL_TAKES(PUZZLE) | PL_TAKES(FAMILY) | PL_TAKES(SIZE) |
                                        PL_TAKES(SOLVER) | PL_TAKES(SEED) | PL_TAKES(COUNT) |
                                        PL_TAKES(INPUT) | PL_TAKES(SOURCE) | PL_TAKES(CFLAGS) |
                                        PL_TAKES(PLUGIN) | PL_TAKES(ISA) | PL_TAKES(ALLOCATOR) |
                                        PL_TAKES(FUNCTION) | PL_TAKES(GENERATE) |
                                        PL_TAKES(REFERENCE);
    const pl_settings *flags = &call->flags;
    bool gbench = pl_has_option(flags, PL_OPTION_GBENCH),
         command = pl_has_option(flags, PL_OPTION_COMMAND),
         gate = strcmp(call->command_line[1], "gate") == 0 ||
                strcmp(call->command_line[1], "history") == 0;
    uint64_t filter = gate ? 0 : PL_TAKES(FILTER);
    if (call->passed_on.count > 0 && (command || !pl_selects_programs(flags)))
        return pl_fail(error, PL_BAD_INPUT, "%.80s needs --gbench", call->passed_on.items[0]);
    if (pl_has_option(flags, PL_OPTION_REVISIONS) &&
        !pl_allow_only(call, ~(PL_TAKES(VARIANTS) | PL_TAKES(BASELINE)), "--revisions", error))
        return false;
    if (gbench)
        return pl_allow_only(call,
                             ~(PL_TAKES(SUITE) | PL_TAKES(CHECK) | for_puzzles | for_commands),
                             "--gbench", error);
    if (command)
        return pl_allow_only(call, ~(PL_TAKES(SUITE) | for_puzzles | for_gbench | filter),
                             "--command", error);
    if (pl_selects_programs(flags))
        return pl_allow_only(call, ~for_puzzles, "a suite of commands or programs", error);
    return pl_allow_only(call, ~(for_programs | for_commands | for_gbench | filter),
                         "the puzzles; it needs --command or --gbench", error);
}

static const char *const *ended(char *const *words, size_t count) {
    const char **all = pl_keep_zeros(count + 1, sizeof *all);
    for (size_t i = 0; i < count; i++) all[i] = words[i];
    return all;
}

bool pl_read_request(pl_invocation *call, size_t skipped, pl_plan_request *request,
                     pl_error *error) {
    pl_limits limits;
    pl_metric metric;
    size_t count = call->operands.count - skipped;
    bool gbench = pl_has_option(&call->flags, PL_OPTION_GBENCH),
         command = pl_has_option(&call->flags, PL_OPTION_COMMAND);
    if (count == 0 && (gbench || command))
        return pl_fail(error, PL_BAD_INPUT, "%s",
                       gbench ? "--gbench needs a program"
                              : "--command needs a command, in quotes");
    if (count > 0 && !gbench && !command)
        return pl_fail(error, PL_BAD_INPUT,
                       "unexpected argument '%.80s'; a command needs --command, and a Google "
                       "Benchmark program --gbench",
                       call->operands.items[skipped]);
    if (!pl_read_limits(call, &limits, error) || !read_metric(call, &metric, error)) return false;
    *request = (pl_plan_request){&call->flags,
                                 &call->flags.of[PL_OPTION_FILTER],
                                 ended(count ? call->operands.items + skipped : NULL, count),
                                 ended(call->passed_on.items, call->passed_on.count),
                                 limits.timeout_seconds,
                                 .timed = metric == PL_TIME_METRIC};
    return true;
}

void pl_mention_unread_input(const pl_invocation *call) {
    static bool mentioned;
    int waiting = 0;
    if (mentioned || !pl_has_option(&call->flags, PL_OPTION_COMMAND) ||
        pl_has_option(&call->flags, PL_OPTION_STDIN) || isatty(STDIN_FILENO) ||
        ioctl(STDIN_FILENO, FIONREAD, &waiting) != 0 || waiting == 0)
        return;
    mentioned = true;
    pl_remark("puzzlelab: note: there is data on standard input, but the commands get no input; "
              "'--stdin -' gives it to each run");
}

/* What is left of --time-limit after the deadline is for saving. */
static bool start_the_clock(const pl_invocation *call, pl_run_options *options, pl_error *error) {
    double seconds = INFINITY;
    if (!pl_words_real(&call->flags.of[PL_OPTION_TIME_LIMIT], PL_OPTION_TIME_LIMIT, 0.001, 1e8,
                       &seconds, error))
        return false;
    options->terms.deadline =
        pl_now_seconds() + seconds - RESERVED_SECONDS - fmin(1, RESERVED_SHARE * seconds);
    return true;
}

static bool remark_on(const pl_plan *plan, bool ok) {
    for (size_t i = 0; ok && i < plan->user_solvers.count; i++) {
        const pl_user_solver *user_solver = &plan->user_solvers.items[i];
        if (user_solver->name != user_solver->own_name && plan->revisions.count == 0)
            pl_remark("puzzlelab: note: %s runs as %s, since its name is taken", user_solver->file,
                      user_solver->name);
    }
    for (size_t i = 0; i < plan->omissions.count; i++)
        pl_remark("puzzlelab: left out: %s", plan->omissions.items[i].message);
    return ok;
}

bool pl_read_plan(pl_invocation *call, pl_purpose purpose, pl_plan *plan, pl_error *error) {
    return remark_on(plan, pl_plan_build(plan, &call->flags, purpose, error));
}

bool pl_read_timing_plan(pl_invocation *call, const pl_plan_request *request,
                         pl_run_options *options, pl_plan *plan, pl_error *error) {
    const pl_words *revisions = &call->flags.of[PL_OPTION_REVISIONS];
    for (size_t i = 0; i < revisions->count; i++)
        if (!pl_add_revisions(revisions->items[i].text, &plan->revisions, error)) return false;
    pl_mention_unread_input(call);
    bool ok = pl_begin_plan(plan, request, error);
    if (!(request->gate ? ok : remark_on(plan, ok)) || !pl_move_to_cpus(call, error) ||
        (options && !start_the_clock(call, options, error)))
        return false;
    if (options) pl_set_deadline(options->terms.deadline);
    return pl_finish_plan(plan, request, error);
}

#define TCMALLOC "libtcmalloc_minimal.so.4"

/* Preloaded into the workers alone. Linked in, it would be the allocator of everything. */
static bool choose_allocator(const pl_invocation *call, pl_run_options *options, pl_error *error) {
    static const pl_names allocators = {{"system", "tcmalloc"}, 2};
    static const char *const preloading[] = {"LD_PRELOAD=" TCMALLOC, NULL};
    const char *given = pl_last_text(&call->flags.of[PL_OPTION_ALLOCATOR]);
    options->allocator = given ? given : "system";
    if (!pl_names_have(&allocators, options->allocator))
        return pl_fail_unknown(error, "allocator", options->allocator, &allocators);
    if (strcmp(options->allocator, "system") == 0) return true;
    options->terms.limits.environment = preloading;
    return pl_need_library(TCMALLOC, "libgoogle-perftools-dev", error);
}

bool pl_read_run_options(const pl_invocation *call, pl_run_options *options, pl_error *error) {
    cpu_set_t cpus;
    options->command_line = call->command_line;
    options->terms.budget_factor = 1;
    options->flags = &call->flags;
    options->terms.may_pin = !pl_has_option(&call->flags, PL_OPTION_CPU);

    if (!pl_read_limits(call, &options->terms.limits, error) ||
        !read_metric(call, &options->terms.metric, error) || !pl_read_cpus(call, &cpus, error) ||
        !start_the_clock(call, options, error))
        return false;
    options->cpu = CPU_COUNT(&cpus) > 0 ? 0 : -1;
    while (options->cpu >= 0 && !CPU_ISSET((size_t)options->cpu, &cpus)) options->cpu++;
    bool counted = options->terms.metric == PL_INSTRUCTIONS_METRIC;
    return choose_allocator(call, options, error) &&
           (!counted || pl_need_program("valgrind", "valgrind", error)) &&
           (!pl_has_option(&call->flags, PL_OPTION_COMMAND) || pl_need_hyperfine(error));
}

bool pl_read_rules(const pl_invocation *call, pl_comparison *comparison, pl_error *error) {
    const pl_words *flags = call->flags.of;
    double percent = DEFAULT_THRESHOLD_PERCENT;
    bool ok =
        pl_words_real(&flags[PL_OPTION_THRESHOLD], PL_OPTION_THRESHOLD, 0, 1e6, &percent, error);
    *comparison = (pl_comparison){.threshold = percent / 100,
                                  .threshold_was_given = flags[PL_OPTION_THRESHOLD].count > 0,
                                  .strict = flags[PL_OPTION_STRICT].count > 0,
                                  .filters = &flags[PL_OPTION_FILTER],
                                  .accepted = &flags[PL_OPTION_ACCEPT]};
    return ok && read_metric(call, &comparison->metric, error);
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
