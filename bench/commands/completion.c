/* Completion for bash: the tables of commands and options as shell functions, and then
 * completion.bash, which reads them. */
#include <stdio.h>

#include "bench/commands/command.h"
#include "bench/system/text.h"

extern const char pl_file_commands_completion[];

/* What to offer for a value: words as they are, FILE or DIR for paths, and @TOPIC:COLUMN for a
 * column of `puzzlelab list`. An option that is not here offers paths if its type says so.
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

static void print_commands(const pl_command *all) {
    fputs("_puzzlelab_commands() {\n    echo", stdout);
    for (const pl_command *command = all; command->name; command++) printf(" %s", command->name);
    puts("\n}\n");
}

static void print_flags(const pl_command *all) {
    puts("_puzzlelab_flags() {\n    case $1 in");
    for (const pl_command *command = all; command->name; command++) {
        printf("    %s) echo", command->name);
        pl_keys keys = pl_keys_among(command->options);
        for (size_t i = 0; i < keys.count; i++) printf(" --%s", keys.items[i].info.name);
        puts(" --help ;;");
    }
    puts("    esac\n}\n");
}

static void print_operands(const pl_command *all) {
    puts("_puzzlelab_operands() {\n    case $1 in");
    for (const pl_command *command = all; command->name; command++)
        if (command->operand && command->operands != PL_OPERANDS_PASSED_ON)
            print_row(command->name, "", command->operand);
    puts("    esac\n}\n");
}

static const char *paths_for(pl_value_type type) {
    if (type == PL_FILE_VALUE || type == PL_FILE_BY_SUITE_VALUE) return "FILE";
    return type == PL_FOLDER_VALUE ? "DIR" : "";
}

/* The function takes COMMAND/FLAG, and fails for a flag that takes no value. */
static void print_values(const pl_command *all) {
    puts("_puzzlelab_values() {\n    case $1 in");
    for (const pl_command *command = all; command->name; command++)
        if (command->formats) print_row(command->name, "format", command->formats);
    for (pl_option option = 0; option < PL_OPTIONS; option++) {
        const pl_option_info *info = &pl_options[option];
        if (info->type != PL_NO_VALUE)
            print_row("*", info->name, values[option] ? values[option] : paths_for(info->type));
    }
    puts("    *) return 1 ;;\n    esac\n}\n");
}

bool pl_command_completion(pl_invocation *call, pl_error *error) {
    (void)error;
    puts("# Completion for puzzlelab in bash, as printed by `puzzlelab completion`.\n");
    print_commands(call->all);
    print_flags(call->all);
    print_operands(call->all);
    print_values(call->all);
    fputs(pl_file_commands_completion, stdout);
    return true;
}
