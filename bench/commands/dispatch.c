/* From a command line to the command that it names. */
#include <stdio.h>

#include "bench/commands/command.h"
#include "bench/engines/worker/worker.h"
#include "bench/plan/suite.h"
#include "bench/system/build.h"
#include "support/names.h"

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static const pl_command *command_named(const char *name, pl_error *error) {
    pl_names valid = {0};
    for (const pl_command *command = pl_commands; command->name; command++) {
        if (strcmp(command->name, name) == 0) return command;
        pl_names_add(&valid, command->name);
    }
    pl_error_unknown(error, "command", name, &valid);
    return NULL;
}

static bool option_named(const pl_command *command, const char *flag, pl_option *found,
                         pl_error *error) {
    pl_names valid = {0};
    for (*found = 0; *found < PL_OPTIONS; ++*found) {
        if (!(command->options >> *found & 1)) continue;
        const char *own = pl_text("--%s", pl_options[*found].name);
        if (strcmp(own, flag) == 0) return true;
        pl_names_add(&valid, own);
    }
    pl_names_add(&valid, "--help");
    return pl_fail_unknown(error, "flag", flag, &valid);
}

/* Takes `--name value` or `--name=value`, and leaves `*at` on its last word. */
static bool parse_flag(const pl_command *command, char ***at, pl_settings *flags, pl_error *error) {
    const char *value = strchr(**at, '=');
    const char *flag = pl_text("%.*s", (int)strcspn(**at, "="), **at);
    pl_option option;
    if (!option_named(command, flag, &option, error)) return false;
    const char *placeholder = pl_options[option].placeholder, *next = (*at)[1];
    if (!placeholder && value) return pl_fail(error, PL_BAD_INPUT, "%s takes no value", flag);
    if (placeholder && !value && (!next || strncmp(next, "--", 2) == 0))
        return pl_fail(error, PL_BAD_INPUT, "%s needs a value: %s %s", flag, flag, placeholder);
    bool ok = pl_settings_add(flags, option,
                              value         ? value + 1
                              : placeholder ? *++*at
                                            : "",
                              NULL, 0, error);
    /* As from `--source *.cpp`, where the command has no other use for the words. */
    bool takes_more = option == PL_OPTION_SOURCE &&
                      (!command->operand || strcmp(command->operand, "[PROGRAM...]") == 0 ||
                       pl_passes_operands_on(command));
    while (ok && takes_more && (*at)[1] && *(*at)[1] != '-')
        ok = pl_settings_add(flags, option, *++*at, NULL, 0, error);
    return ok;
}

static size_t most_operands(const pl_command *command) {
    if (!command->operand) return 0;
    size_t words = 1;
    for (const char *at = command->operand; *at; at++) words += *at == ' ';
    return strstr(command->operand, "...") ? SIZE_MAX : words;
}

static bool parse(const pl_command *command, char **at, pl_invocation *call, pl_error *error) {
    const char *prefix = command->passed_prefix;
    for (bool flags_ended = false; *at && !call->wants_help; at++) {
        if (flags_ended || **at != '-' || strcmp(*at, "-") == 0) {
            if (call->operands.count == most_operands(command))
                return pl_fail(error, PL_BAD_INPUT,
                               "unexpected argument '%.80s'; see 'puzzlelab %s --help'", *at,
                               command->name);
            if (!pl_append(&call->operands, *at, error)) return false;
        } else if (strcmp(*at, "--") == 0) {
            flags_ended = true;
        } else if (asks_for_help(*at)) {
            call->wants_help = true;
        } else if (prefix && strncmp(*at, prefix, strlen(prefix)) == 0) {
            if (!pl_append(&call->passed_on, *at, error)) return false;
        } else if (!parse_flag(command, &at, &call->flags, error)) {
            return false;
        }
    }
    return true;
}

bool pl_dispatch(int argc, char **argv, pl_error *error) {
    if (argc < 2)
        return pl_fail(error, PL_BAD_INPUT, "name a command; 'puzzlelab --help' lists them");
    if (strcmp(argv[1], "worker") == 0) return pl_serve_as_worker(argc - 2, argv + 2, error);
    if (strcmp(argv[1], "--version") == 0) {
        printf("puzzlelab %s (%s)\n", pl_build.version, pl_build.commit);
        return true;
    }
    pl_invocation call = {.command_line = argv,
                          .wants_help = asks_for_help(argv[1]) || strcmp(argv[1], "help") == 0};
    const char *name = call.wants_help ? argv[2] : argv[1];
    const pl_command *command = name ? command_named(name, error) : NULL;
    if (name && !command) return false;

    pl_suites suites = {0};
    bool ok = !command || parse(command, argv + 2, &call, error);
    if (ok && (call.wants_help || !command))
        pl_print_help(command);
    else if (ok)
        ok = pl_suites_load(&suites, &call.flags, command->options, error) &&
             command->run(&call, error);
    pl_suites_free(&suites);
    pl_settings_free(&call.flags);
    free(call.operands.items);
    free(call.passed_on.items);
    return ok;
}
