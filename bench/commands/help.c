#include <stdio.h>

#include "bench/commands/command.h"

static void print_overview(void) {
    puts("Usage: puzzlelab COMMAND [OPTIONS]\n\n"
         "Generates, solves, checks and times shortest-path puzzles.\n\n"
         "Commands:");
    for (const pl_command *command = pl_commands; command->name; command++)
        printf("  %-8s %s\n", command->name, command->summary);
    puts("\nEvery command has --help. To begin: puzzlelab bench --suite quick\n\n"
         "Exit status: 0 nothing is wrong, 1 a verdict against a solver, 2 bad usage or\n"
         "input, 3 could not run here.");
}

static void print_option(const char *name, const char *placeholder, const char *help) {
    char usage[64];
    snprintf(usage, sizeof usage, "--%s %s", name, placeholder ? placeholder : "");
    printf("  %-19s %s\n", usage, help);
}

void pl_print_help(const pl_command *command) {
    if (!command) {
        print_overview();
        return;
    }
    printf("Usage: puzzlelab %s", command->name);
    if (command->operand) printf(" %s", command->operand);
    fputs(" [OPTIONS]", stdout);
    if (command->passed_prefix) printf(" [%s...]", command->passed_prefix);
    printf("\n\n%c%s.\n\nOptions:\n", *command->summary - 'a' + 'A', command->summary + 1);
    for (pl_option option = 0; option < PL_OPTIONS; option++)
        if (command->options >> option & 1)
            print_option(pl_options[option].name, pl_options[option].placeholder,
                         pl_options[option].help);
    print_option("help", NULL, "show this");
    printf("\n%s", command->details);
}
