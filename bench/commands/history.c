#include <sys/stat.h>

#include "bench/commands/setup.h"
#include "bench/history/bisect.h"
#include "bench/history/series.h"
#include "bench/history/store.h"
#include "bench/system/interrupt.h"
#include "bench/system/remark.h"

static const char *store_of(const pl_invocation *call) {
    const char *given = pl_last_text(&call->flags.of[PL_OPTION_STORE]);
    return given ? given : PL_DEFAULT_STORE;
}

static bool add(pl_invocation *call, pl_error *error) {
    for (size_t i = 1; i < call->operands.count; i++) {
        const char *kept_as;
        if (!pl_history_add(store_of(call), call->operands.items[i],
                            pl_last_text(&call->flags.of[PL_OPTION_COMMIT]), &kept_as, error))
            return false;
        pl_remark("Kept %s as %s.", call->operands.items[i], kept_as);
    }
    return true;
}

static bool show(pl_invocation *call, pl_error *error) {
    pl_format format;
    pl_comparison rules;
    if (!pl_read_format(call, &format, error) || !pl_read_rules(call, &rules, error)) return false;
    pl_series_list series = {0};
    if (!pl_history_series(store_of(call), &rules, &series, error)) return false;
    pl_print_series(&series, format, stdout);
    return true;
}

static bool bisect(pl_invocation *call, pl_error *error) {
    const pl_words *inputs = &call->flags.of[PL_OPTION_INPUT];
    struct stat status;
    for (size_t i = 0; i < inputs->count; i++)
        if (stat(inputs->items[i].text, &status) != 0 || !S_ISREG(status.st_mode))
            return pl_fail(error, PL_BAD_INPUT,
                           "%s is not a file, and bisect reads its input many times",
                           inputs->items[i].text);
    pl_bisection bisection = {.revisions = {call->operands.items[1], call->operands.items[2]},
                              .request = {.lineup = PL_PAIR, .purpose = PL_FOR_TIMING}};
    pl_catch_interrupts();
    if (!pl_read_rules(call, &bisection.rules, error) ||
        !pl_read_request(call, 1 + PL_SIDES, &bisection.request, error))
        return false;
    bisection.options = pl_read_run_options(call, &bisection.request);
    return pl_bisect(&bisection, stdout, error);
}

static const struct action {
    const char *name, *usage;
    pl_command_fn *run;
    size_t fewest_operands, most_operands;
    uint64_t options;
} actions[] = {
    {"add", "history add RUN...", add, 1, SIZE_MAX, PL_TAKES(STORE) | PL_TAKES(COMMIT)},
    {"show", "history show", show, 0, 0,
     PL_TAKES(STORE) | PL_TAKES(FORMAT) | PL_TAKES(METRIC) | PL_TAKES(THRESHOLD) |
         PL_TAKES(FILTER)},
    {"bisect", "history bisect GOOD BAD", bisect, 2, SIZE_MAX,
     ~(PL_TAKES(COMMIT) | PL_TAKES(FORMAT))},
    {0},
};

bool pl_command_history(pl_invocation *call, pl_error *error) {
    if (!pl_operand(call))
        return pl_fail(error, PL_BAD_INPUT, "history needs an action: add, show or bisect");
    const struct action *action = pl_choose(actions, "action", pl_operand(call), error);
    if (!action) return false;
    size_t given = call->operands.count - 1;
    if (given < action->fewest_operands || given > action->most_operands)
        return pl_fail(error, PL_BAD_INPUT, "usage: puzzlelab %s", action->usage);
    return pl_allow_only(call, action->options, action->usage, error) && action->run(call, error);
}
