/* Two commands. One start of hyperfine, with the sides in the other order than last time, is one
 * sample. */
#include <math.h>

#include "bench/gate/contests.h"
#include "bench/measure/hyperfine.h"
#include "bench/measure/instructions.h"
#include "bench/system/files.h"
#include "bench/system/machine.h"
#include "bench/system/output.h"

/* A quicker command is run several times over, since the first run after hyperfine starts is cold.
 */
static const double TURN_SECONDS = 0.01;

typedef struct {
    pl_contest contest;
    pl_launches launches;
    char *timed[PL_SIDES]; /* as hyperfine gets them */
    double seconds;        /* for one run, roughly */
} commands;

/* Also warms the caches. */
static bool try_once(commands *c, pl_pair *row, bool *ran, pl_error *error) {
    const char *failures[PL_SIDES] = {0};
    pl_ending endings[PL_SIDES];
    c->seconds = INFINITY;
    for (int side = 0; side < PL_SIDES; side++) {
        const char *command = c->contest.comparison->labels[side];
        pl_tool shell = {.words = (const char *[]){"sh", "-c", command, NULL},
                         .timeout_seconds = c->launches.timeout_seconds};
        double began = pl_now_seconds();
        if (!pl_watch_tool(&shell, &endings[side], error)) return false;
        if (pl_tool_was_missing(&shell))
            return pl_fail(error, PL_BAD_INPUT, "command not found: %.1000s %s", command,
                           endings[side].text);
        c->seconds = fmin(c->seconds, pl_now_seconds() - began);
        if (shell.wait_status != 0) failures[side] = endings[side].text;
    }
    *ran = pl_pair_ran(row, failures, (const char *[PL_SIDES]){0});
    return true;
}

/* hyperfine does not say which command it was waiting for. */
static bool blame_slow_round(commands *c, pl_pair *row, pl_error *error) {
    bool ran;
    if (!try_once(c, row, &ran, error)) return false;
    if (ran)
        pl_pair_ran(row,
                    (const char *[]){NULL, "it or the base passed --timeout while they were timed"},
                    (const char *[PL_SIDES]){0});
    return true;
}

static bool time_commands(pl_contest *contest, size_t index, pl_round round, pl_pairs *pairs,
                          pl_error *error) {
    commands *c = (commands *)contest;
    pl_pair *row = &contest->comparison->rows.items[index];
    bool running = true;
    if (round.first && !try_once(c, row, &running, error)) return false;
    uint32_t runs = (uint32_t)fmin(PL_MOST_RUNS, fmax(1, TURN_SECONDS / c->seconds));
    double began = pl_now_seconds();
    for (size_t taken = 0; running && pl_round_goes_on(round, began, taken); taken++) {
        pl_timed_command timed[PL_SIDES],
            *of[PL_SIDES] = {&timed[taken % 2], &timed[1 - taken % 2]};
        const char *failures[PL_SIDES];
        double ns[PL_SIDES];
        for (int side = 0; side < PL_SIDES; side++) of[side]->command = c->timed[side];
        if (!pl_run_hyperfine(timed, PL_SIDES, runs, c->launches.timeout_seconds, error))
            return error->outcome == PL_VERDICT_AGAINST && blame_slow_round(c, row, error);
        for (int side = 0; side < PL_SIDES; side++) {
            failures[side] = of[side]->failed ? "failed while it was timed" : NULL;
            ns[side] = pl_midmean(of[side]->ns, runs);
        }
        running = pl_pair_ran(row, failures, (const char *[PL_SIDES]){0});
        if (!pl_pairs_add(pairs, ns, error)) return false;
    }
    return true;
}

static bool count_commands(pl_contest *contest, size_t index, double instructions[PL_SIDES],
                           pl_error *error) {
    commands *c = (commands *)contest;
    bool ran;
    bool ok = try_once(c, &contest->comparison->rows.items[index], &ran, error);
    for (int side = 0; ok && ran && side < PL_SIDES; side++)
        ok = pl_count_command(contest->comparison->labels[side], c->launches.timeout_seconds,
                              &instructions[side], error);
    return ok;
}

static double budget_of(pl_contest *contest, size_t index) {
    (void)index;
    return ((commands *)contest)->launches.budget_seconds;
}

static void free_commands(pl_contest *contest) {
    commands *c = (commands *)contest;
    for (int side = 0; side < PL_SIDES; side++) free(c->timed[side]);
    free(c);
}

/* A shell's own start would water the ratio down, so there is none unless a side needs one. */
static bool needs_shell(const char *command) {
    char program[PATH_MAX], found[PATH_MAX];
    const char *search = getenv("PATH");
    snprintf(program, sizeof program, "%.*s", (int)strcspn(command, " \t"), command);
    return strpbrk(command, "|&;<>()$`*?[#~\n") || strchr(program, '=') ||
           (!strchr(program, '/') && !pl_next_on_path(&search, program, found));
}

bool pl_contest_of_commands(pl_launches launches, pl_comparison *comparison, pl_contest **contest,
                            pl_error *error) {
    commands *c = malloc(sizeof *c);
    if (!c) return pl_fail_memory(error);
    *c = (commands){
        .contest = {comparison, budget_of, time_commands, count_commands, NULL, free_commands},
        .launches = launches};
    *contest = &c->contest;
    bool shell =
        needs_shell(comparison->labels[PL_BASE]) || needs_shell(comparison->labels[PL_NEW]);
    for (int side = 0; side < PL_SIDES; side++) {
        const char *command = comparison->labels[side];
        if (!command[strspn(command, " \t\n")])
            return pl_fail(error, PL_BAD_INPUT, "the %s command is empty", pl_side_name(side));
        c->timed[side] =
            shell ? pl_quote_command((const char *[]){"sh", "-c", command, NULL}) : strdup(command);
        if (!c->timed[side]) return pl_fail_memory(error);
    }
    snprintf(comparison->method, sizeof comparison->method, "%s",
             comparison->counted
                 ? "Callgrind counted the instructions of each command."
                 : "hyperfine timed the commands in alternating rounds on one core.");
    return (comparison->counted || pl_need_hyperfine(error)) &&
           pl_comparison_add(comparison, "command", true, true, error);
}
