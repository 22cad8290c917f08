/* Completion for bash: the tables of commands and options as shell functions, and then
 * completion.bash, which reads them. */
#include <stdio.h>

#include "bench/commands/command.h"
#include "bench/system/text.h"

extern const char pl_file_commands_completion[];

/* What to offer for a value: words as they are, FILE or DIR for paths, and @TOPIC:COLUMN for a
 * column of `puzzlelab list`. An option that is not here offers paths if its placeholder says so.
 */
static const char *const values[PL_OPTIONS] = {
    [PL_OPTION_SUITE] = "@suites:1 FILE",
    [PL_OPTION_PUZZLE] = "@puzzles:1",
    [PL_OPTION_FAMILY] = "@families:2 all",
    [PL_OPTION_SIZE] = "judge large",
    [PL_OPTION_SOLVER] = "@solvers:2",
    [PL_OPTION_BASELINE] = "@solvers:2",
    [PL_OPTION_ISA] = "@isas:1",
    [PL_OPTION_METRIC] = "time instructions memory",
    [PL_OPTION_CHECK] = "none exact unordered close",
    [PL_OPTION_CPU] = "all",
    [PL_OPTION_ALLOCATOR] = "system tcmalloc",
    [PL_OPTION_FORMAT] = "table csv markdown",
};

static void print_row(const char *command, const char *flag, const char *text) {
    printf("    %s%s%s) echo ", command, *flag ? "/--" : "", flag);
    pl_print_quoted(text, stdout);
    puts(" ;;");
}

static void print_commands(void) {
    fputs("_puzzlelab_commands() {\n    echo", stdout);
    for (const pl_command *command = pl_commands; command->name; command++)
        printf(" %s", command->name);
    puts("\n}\n");
}

static void print_flags(void) {
    puts("_puzzlelab_flags() {\n    case $1 in");
    for (const pl_command *command = pl_commands; command->name; command++) {
        printf("    %s) echo", command->name);
        for (pl_option option = 0; option < PL_OPTIONS; option++)
            if (command->options >> option & 1) printf(" --%s", pl_options[option].name);
        puts(" --help ;;");
    }
    puts("    esac\n}\n");
}

static void print_operands(void) {
    puts("_puzzlelab_operands() {\n    case $1 in");
    for (const pl_command *command = pl_commands; command->name; command++)
        if (command->operand && !pl_passes_operands_on(command))
            print_row(command->name, "", command->operand);
    puts("    esac\n}\n");
}

/* The function takes COMMAND/FLAG, and fails for a flag that takes no value. */
static void print_values(void) {
    puts("_puzzlelab_values() {\n    case $1 in");
    for (const pl_command *command = pl_commands; command->name; command++)
        if (command->formats) print_row(command->name, "format", command->formats);
    for (pl_option option = 0; option < PL_OPTIONS; option++) {
        const pl_option_info *info = &pl_options[option];
        if (!info->placeholder) continue;
        const char *paths = strstr(info->placeholder, "FILE")  ? "FILE"
                            : strstr(info->placeholder, "DIR") ? "DIR"
                                                               : "";
        print_row("*", info->name, values[option] ? values[option] : paths);
    }
    puts("    *) return 1 ;;\n    esac\n}\n");
}

bool pl_command_completion(pl_invocation *call, pl_error *error) {
    (void)call;
    (void)error;
    puts("# Completion for puzzlelab in bash, as printed by `puzzlelab completion`.\n");
    print_commands();
    print_flags();
    print_operands();
    print_values();
    fputs(pl_file_commands_completion, stdout);
    return true;
}
