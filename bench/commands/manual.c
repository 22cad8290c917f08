/* The manual page, in man(7) markup, made from the tables of commands and options. */
#include <ctype.h>
#include <stdio.h>

#include "bench/commands/command.h"
#include "bench/system/build.h"

static const char EXAMPLE[] = "Example: ";

/* Left bare, these would be read as markup, or be typeset as what a shell does not take. */
static void print_span(const char *text, size_t length) {
    static const char *const escapes[] = {
        ['\\'] = "\\e",  ['-'] = "\\-",   ['\''] = "\\(aq", ['`'] = "\\(ga",
        ['^'] = "\\(ha", ['~'] = "\\(ti", ['"'] = "\\(dq",
    };
    if (*text == '.') fputs("\\&", stdout);
    for (size_t i = 0; i < length; i++) {
        unsigned char character = (unsigned char)text[i];
        if (character < PL_LENGTH(escapes) && escapes[character])
            fputs(escapes[character], stdout);
        else
            putchar(character);
    }
}

static void print_text(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    print_span(text, strlen(text));
    fputs(after, stdout);
}

/* Prose is filled to the reader's width. Examples and indented lines keep their shape. */
static void print_details(const char *details) {
    puts(".PP");
    for (const char *line = details; *line;) {
        size_t length = strcspn(line, "\n");
        bool verbatim = *line == ' ' || strncmp(line, EXAMPLE, strlen(EXAMPLE)) == 0;
        fputs(length == 0 ? ".PP" : verbatim ? ".EX\n" : "", stdout);
        print_span(line, length);
        puts(verbatim ? "\n.EE" : "");
        line += length + (line[length] != '\0');
    }
}

static void print_command(const pl_command *command) {
    const char *arguments = pl_command_arguments(command);
    print_text(".SS puzzlelab ", command->name, " ");
    print_text("", arguments, "\n");
    putchar(toupper((unsigned char)*command->summary));
    print_text("", command->summary + 1, ".\n");
    const char *before = ".PP\nOptions:\n\\fB\\-\\-";
    pl_keys keys = pl_keys_among(command->options);
    for (size_t i = 0; i < keys.count; i++) {
        print_text(before, keys.items[i].info.name, "\\fR\n");
        before = "\\fB\\-\\-";
    }
    print_details(command->details);
}

static void print_options(const pl_command *all) {
    uint64_t taken = 0;
    for (const pl_command *command = all; command->name; command++) taken |= command->options;
    puts(".SH OPTIONS");
    pl_keys keys = pl_keys_among(taken);
    for (size_t i = 0; i < keys.count; i++) {
        const pl_option_info *info = &keys.items[i].info;
        print_text(".TP\n\\fB\\-\\-", info->name, "\\fR");
        if (info->placeholder) print_text(" \\fI", info->placeholder, "\\fR");
        print_text("\n", info->help, "\n");
    }
    puts(".TP\n.B \\-\\-help\nshow a command's options\n"
         ".TP\n.B \\-\\-version\nshow the version, and the commit that it was built from");
}

bool pl_command_manual(pl_invocation *call, pl_error *error) {
    (void)error;
    printf(".TH PUZZLELAB 1 \"\" \"puzzlelab %s\"\n.nr HY 0\n.nh\n.ad l\n", pl_build.version);
    puts(".SH NAME\npuzzlelab \\- compare the speed of code, and catch slowdowns\n"
         ".SH SYNOPSIS\n.B puzzlelab\n.I COMMAND\n.RI [ OPTIONS ]");
    print_text(".SH DESCRIPTION\n", pl_about, "\n");
    puts("Results go to standard output, and progress to standard error.");
    print_options(call->all);
    puts(".SH COMMANDS");
    for (const pl_command *command = call->all; command->name; command++) print_command(command);
    puts(".SH EXIT STATUS");
    for (size_t status = 0; status < PL_LENGTH(pl_exit_meanings); status++) {
        printf(".TP\n.B %zu\n", status);
        print_text("", pl_exit_meanings[status], "\n");
    }
    puts(".SH ENVIRONMENT\n"
         ".TP\n.BR CC \", \" CXX\nthe compilers for \\fB\\-\\-source\\fR\n"
         ".TP\n.B XDG_CACHE_HOME\nwhere compiled solutions are kept (default \\(ti/.cache)\n"
         ".SH SEE ALSO\nThe full manual is installed in\n.IR share/doc/puzzlelab .");
    return true;
}
