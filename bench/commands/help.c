#include <stdio.h>

#include "bench/commands/command.h"

const char pl_about[] =
    "Races and gates commands, Google Benchmark programs, and solvers of shortest-path puzzles.";

const char *const pl_exit_meanings[] = {
    [PL_DONE] = "nothing is wrong",
    [PL_VERDICT_AGAINST] = "a verdict against: a wrong answer, a crash, a limit, a regression",
    [PL_BAD_INPUT] = "bad usage or input",
    [PL_CANNOT_RUN] = "could not run here",
};

void pl_command_arguments(const pl_command *command, char *text, size_t room) {
    const char *operand = command->operand ? command->operand : "";
    char passed[64] = "";
    if (command->passed_prefix) snprintf(passed, sizeof passed, " [%s...]", command->passed_prefix);
    if (pl_passes_operands_on(command))
        snprintf(text, room, "[OPTIONS]%s %s", passed, operand);
    else
        snprintf(text, room, "%s%s[OPTIONS]%s", operand, *operand ? " " : "", passed);
}

static void print_overview(void) {
    printf("Usage: puzzlelab COMMAND [OPTIONS]\n"
           "       puzzlelab --version\n\n%s\n\nCommands:\n",
           pl_about);
    for (const pl_command *command = pl_commands; command->name; command++)
        printf("  %-10s %s\n", command->name, command->summary);
    puts("\nEvery command has --help. To begin: puzzlelab bench --suite quick\n\nExit status:");
    for (size_t status = 0; status < PL_LENGTH(pl_exit_meanings); status++)
        printf("  %zu  %s\n", status, pl_exit_meanings[status]);
}

static void print_option(const char *name, const char *placeholder, const char *help) {
    char usage[64];
    snprintf(usage, sizeof usage, "--%s %s", name, placeholder ? placeholder : "");
    printf("  %-22s %s\n", usage, help);
}

void pl_print_help(const pl_command *command) {
    if (!command) {
        print_overview();
        return;
    }
    char arguments[256];
    pl_command_arguments(command, arguments, sizeof arguments);
    printf("Usage: puzzlelab %s %s", command->name, arguments);
    printf("\n\n%c%s.\n\nOptions:\n", *command->summary - 'a' + 'A', command->summary + 1);
    for (pl_option option = 0; option < PL_OPTIONS; option++)
        if (command->options >> option & 1)
            print_option(pl_options[option].name, pl_options[option].placeholder,
                         pl_options[option].help);
    print_option("help", NULL, "show this");
    printf("\n%s", command->details);
}
