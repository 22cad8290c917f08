/* The table of commands, from which lookup, parsing, help and completion all follow. */
#ifndef PL_BENCH_COMMANDS_COMMAND_H
#define PL_BENCH_COMMANDS_COMMAND_H

#include "bench/jobs/kinds.h"
#include "bench/jobs/suite.h"

typedef struct pl_command pl_command;

typedef struct {
    const pl_command *all, *command; /* the table, and its row */
    char **command_line;             /* whole, ending at NULL */
    pl_settings flags;
    pl_suites suites;
    PL_ARRAY(char *) operands;
    PL_ARRAY(char *) passed_on; /* flags that belong to Google Benchmark */
    bool wants_help;
} pl_invocation;

/* The first, or NULL if none was given. */
static inline const char *pl_operand(const pl_invocation *call) {
    return call->operands.count ? call->operands.items[0] : NULL;
}

/* A verdict against is a failure like any other, with the outcome PL_VERDICT_AGAINST. */
typedef bool pl_command_fn(pl_invocation *call, pl_error *error);

struct pl_command {
    const char *name;
    pl_command_fn *run;
    const char *summary;
    const char *operand; /* as help shows them; NULL for none */
    size_t most_operands;
    enum {
        PL_OPERANDS_OF_ITS_OWN,
        PL_OPERANDS_ARE_PROGRAMS, /* and so only for some kinds of job */
        PL_OPERANDS_PASSED_ON,    /* they come last, after "--", and are another program's */
    } operands;
    uint64_t options; /* PL_TAKES(...) | ... */
    const char *passed_prefix;
    const char *formats; /* what --format takes, with spaces between, if not a table's formats */
    const char *details;
};

/* Ends at a NULL name. */
extern const pl_command pl_commands[];

pl_command_fn pl_command_list, pl_command_gen, pl_command_solve, pl_command_verify,
    pl_command_bench, pl_command_gbench, pl_command_report, pl_command_profile, pl_command_startup,
    pl_command_gate, pl_command_compare, pl_command_history, pl_command_merge, pl_command_submit,
    pl_command_export;

pl_command_fn pl_command_manual, pl_command_completion;

/* Parses and runs a whole command line. */
bool pl_dispatch(int argc, char **argv, pl_error *error);

/* What help and the manual page both say. */
extern const char pl_about[];
extern const char *const pl_exit_meanings[PL_CANNOT_RUN + 1];

/* What follows the command's name in a line of usage. */
const char *pl_command_arguments(const pl_command *command);

/* The overview, if the call names no command. */
void pl_print_help(const pl_invocation *call);

#endif
