#include <stdio.h>

#include "bench/commands/command.h"
#include "support/memory.h"

const char pl_about[] =
    "Compares the speed of functions, commands and benchmarks, and fails a change that is slower.";

const char *const pl_exit_meanings[] = {
    [PL_DONE] = "nothing is wrong",
    [PL_VERDICT_AGAINST] = "a wrong answer, a crash, a limit that was passed, or a slowdown",
    [PL_BAD_INPUT] = "bad usage or input",
    [PL_CANNOT_RUN] = "could not run here",
};

const char *pl_command_arguments(const pl_command *command) {
    const char *operand = command->operand ? command->operand : "",
               *options = command->passed_prefix
                              ? pl_text("[OPTIONS] [%s...]", command->passed_prefix)
                              : "[OPTIONS]";
    return command->operands == PL_OPERANDS_PASSED_ON ? pl_join(options, " ", operand)
                                                      : pl_join(operand, " ", options);
}

static void print_overview(const pl_command *all) {
    printf("Usage: puzzlelab COMMAND [OPTIONS]\n"
           "       puzzlelab --version\n\n%s\n\nCommands:\n",
           pl_about);
    for (const pl_command *command = all; command->name; command++)
        printf("  %-10s %s\n", command->name, command->summary);
    puts("\nEvery command has --help. To begin: puzzlelab bench --suite quick\n\nExit status:");
    for (size_t status = 0; status < PL_LENGTH(pl_exit_meanings); status++)
        printf("  %zu  %s\n", status, pl_exit_meanings[status]);
}

static void print_option(const char *name, const char *placeholder, const char *help) {
    const char *usage = pl_text("--%s %s", name, placeholder ? placeholder : "");
    printf("  %-22s %s\n", usage, help);
}

void pl_print_help(const pl_invocation *call) {
    const pl_command *command = call->command;
    if (!command) {
        print_overview(call->all);
        return;
    }
    const char *arguments = pl_command_arguments(command);
    printf("Usage: puzzlelab %s %s", command->name, arguments);
    printf("\n\n%c%s.\n\nOptions:\n", *command->summary - 'a' + 'A', command->summary + 1);
    pl_keys keys = pl_keys_among(command->options);
    for (size_t i = 0; i < keys.count; i++)
        print_option(keys.items[i].info.name, keys.items[i].info.placeholder,
                     keys.items[i].info.help);
    print_option("help", NULL, "show this");
    printf("\n%s", command->details);
}
