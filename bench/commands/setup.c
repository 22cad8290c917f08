#include "bench/commands/setup.h"

#include <errno.h>
#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "bench/plan/programs.h"
#include "bench/system/child.h"
#include "bench/system/remark.h"
#include "generators/support/number.h"

static const double SOLVE_TIMEOUT_SECONDS = 10, PROGRAM_TIMEOUT_SECONDS = 600,
                    DEFAULT_THRESHOLD_PERCENT = 3;

/* Of a time limit: for starting, and for saving and judging the run. */
static const double RESERVED_SECONDS = 0.03, RESERVED_SHARE = 0.01;

bool pl_read_format(const pl_invocation *call, pl_format *format, pl_error *error) {
    static const pl_names names = {{"table", "csv", "markdown"}, PL_FORMATS};
    const char *given = pl_last_text(&call->flags.of[PL_OPTION_FORMAT]);
    for (*format = 0; *format < PL_FORMATS; ++*format)
        if (!given || strcmp(given, names.names[*format]) == 0) return true;
    return pl_fail_unknown(error, "format", given, &names);
}

bool pl_read_limits(const pl_invocation *call, pl_limits *limits, pl_error *error) {
    *limits = (pl_limits){.timeout_seconds = pl_takes_programs(call) ? PROGRAM_TIMEOUT_SECONDS
                                                                     : SOLVE_TIMEOUT_SECONDS,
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
        char item[32];
        uint64_t number;
        size_t length = strcspn(at, ",");
        snprintf(item, sizeof item, "%.*s", (int)length, at);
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

static bool has_flag(const pl_invocation *call, pl_option option) {
    return call->flags.of[option].count > 0;
}

bool pl_takes_programs(const pl_invocation *call) {
    return has_flag(call, PL_OPTION_COMMAND) || has_flag(call, PL_OPTION_GBENCH);
}

bool pl_check_flags_suit(const pl_invocation *call, pl_error *error) {
    static const uint64_t for_commands = PL_TAKES(COMMAND) | PL_TAKES(STDIN) | PL_TAKES(CHECK) |
                                         PL_TAKES(SHELL) | PL_TAKES(IGNORE_FAILURE),
                          for_gbench = PL_TAKES(GBENCH) | PL_TAKES(VARIANTS),
                          for_programs = PL_TAKES(NAME) | PL_TAKES(SETUP) | PL_TAKES(PREPARE) |
                                         PL_TAKES(CLEANUP),
                          for_puzzles = PL_TAKES(SUITE) | PL_TAKES(PUZZLE) | PL_TAKES(FAMILY) |
                                        PL_TAKES(SIZE) | PL_TAKES(SOLVER) | PL_TAKES(SEED) |
                                        PL_TAKES(COUNT) | PL_TAKES(INPUT) | PL_TAKES(SOURCE) |
                                        PL_TAKES(CFLAGS) | PL_TAKES(PLUGIN) | PL_TAKES(ISA) |
                                        PL_TAKES(ALLOCATOR);
    bool gbench = has_flag(call, PL_OPTION_GBENCH),
         gate = strcmp(call->command_line[1], "gate") == 0;
    uint64_t filter = gate ? 0 : PL_TAKES(FILTER);
    if (call->passed_on.count > 0 && !gbench)
        return pl_fail(error, PL_BAD_INPUT, "%.80s needs --gbench", call->passed_on.items[0]);
    if (gbench) return pl_allow_only(call, ~(for_puzzles | for_commands), "--gbench", error);
    if (pl_takes_programs(call))
        return pl_allow_only(call, ~(for_puzzles | for_gbench | filter), "--command", error);
    if (!gate && call->operands.count > 0)
        return pl_fail(error, PL_BAD_INPUT,
                       "unexpected argument '%.80s'; a command needs --command, and a Google "
                       "Benchmark program --gbench",
                       pl_operand(call));
    return pl_allow_only(call, ~(for_programs | for_commands | for_gbench | filter),
                         "the puzzles; it needs --command or --gbench", error);
}

static const char *const *ended(char *const *words, size_t count, pl_arena *arena) {
    const char **all = pl_arena_take(arena, calloc(count + 1, sizeof *all));
    for (size_t i = 0; all && i < count; i++) all[i] = words[i];
    return all;
}

bool pl_read_programs(pl_invocation *call, bool gate, pl_plan *plan, pl_error *error) {
    pl_limits limits;
    if (!pl_operand(call))
        return pl_fail(error, PL_BAD_INPUT, "%s",
                       has_flag(call, PL_OPTION_GBENCH) ? "--gbench needs a program"
                                                        : "--command needs a command, in quotes");
    if (!pl_read_limits(call, &limits, error) || !pl_move_to_cpus(call, error)) return false;
    pl_program_request request = {&call->flags,
                                  ended(call->operands.items, call->operands.count, &plan->arena),
                                  ended(call->passed_on.items, call->passed_on.count, &plan->arena),
                                  gate, limits.timeout_seconds};
    pl_mention_unread_input(call);
    return (!plan->arena.out_of_memory || pl_fail_memory(error)) &&
           pl_plan_programs(plan, &request, error);
}

void pl_mention_unread_input(const pl_invocation *call) {
    static bool mentioned;
    int waiting = 0;
    if (mentioned || !has_flag(call, PL_OPTION_COMMAND) || has_flag(call, PL_OPTION_STDIN) ||
        isatty(STDIN_FILENO) || ioctl(STDIN_FILENO, FIONREAD, &waiting) != 0 || waiting == 0)
        return;
    mentioned = true;
    pl_remark("puzzlelab: note: there is data on standard input, but the commands get no input; "
              "'--stdin -' gives it to each run");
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

static bool read_metric(const pl_invocation *call, pl_metric *metric, pl_error *error) {
    const char *given = pl_last_text(&call->flags.of[PL_OPTION_METRIC]);
    pl_names valid = {0};
    for (*metric = 0; *metric < PL_METRICS; ++*metric) {
        if (!given || strcmp(given, pl_metric_name(*metric)) == 0) return true;
        pl_names_add(&valid, pl_metric_name(*metric));
    }
    return pl_fail_unknown(error, "metric", given, &valid);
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
    options->limits.environment = preloading;
    return pl_need_library(TCMALLOC, "libgoogle-perftools-dev", error);
}

bool pl_read_run_options(const pl_invocation *call, pl_run_options *options, pl_error *error) {
    cpu_set_t cpus;
    options->command_line = call->command_line;
    options->flags = &call->flags;
    options->may_pin = !has_flag(call, PL_OPTION_CPU);

    if (!pl_read_limits(call, &options->limits, error) ||
        !read_metric(call, &options->metric, error) || !pl_read_cpus(call, &cpus, error) ||
        !pl_start_the_clock(call, options, error))
        return false;
    options->cpu = CPU_COUNT(&cpus) > 0 ? 0 : -1;
    while (options->cpu >= 0 && !CPU_ISSET((size_t)options->cpu, &cpus)) options->cpu++;
    bool counted = options->metric == PL_INSTRUCTIONS_METRIC;
    if (counted && has_flag(call, PL_OPTION_GBENCH))
        return pl_fail(
            error, PL_BAD_INPUT,
            "--gbench cannot count instructions, as a program picks its own number of iterations; "
            "fix that number, and count the whole program with --command");
    return choose_allocator(call, options, error) &&
           (!counted || pl_need_program("valgrind", "valgrind", error)) &&
           (!has_flag(call, PL_OPTION_COMMAND) || pl_need_program("hyperfine", "hyperfine", error));
}

bool pl_start_the_clock(const pl_invocation *call, pl_run_options *options, pl_error *error) {
    double seconds = INFINITY;
    if (!pl_words_real(&call->flags.of[PL_OPTION_TIME_LIMIT], PL_OPTION_TIME_LIMIT, 0.001, 1e8,
                       &seconds, error))
        return false;
    options->deadline =
        pl_now_seconds() + seconds - RESERVED_SECONDS - fmin(1, RESERVED_SHARE * seconds);
    return true;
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
