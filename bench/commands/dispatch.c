/* From a command line to the command that it names. */
#include <stdio.h>

#include "bench/commands/command.h"
#include "bench/engines/worker/worker.h"
#include "bench/system/build.h"
#include "bench/system/launcher.h"
#include "support/names.h"

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static const pl_key *key_named(const pl_command *command, const char *flag, pl_error *error) {
    pl_keys keys = pl_keys_among(command->options);
    pl_names valid = {0};
    for (size_t i = 0; i < keys.count; i++) {
        const char *own = pl_text("--%s", keys.items[i].info.name);
        if (strcmp(own, flag) == 0) return &keys.items[i];
        pl_names_add(&valid, own);
    }
    pl_keys of_any_command = pl_keys_among(UINT64_MAX);
    for (size_t i = 0; i < of_any_command.count; i++) {
        if (strcmp(pl_text("--%s", of_any_command.items[i].info.name), flag) != 0) continue;
        pl_error_set(error, PL_BAD_INPUT, "%s does not take %s; see 'puzzlelab %s --help'",
                     command->name, flag, command->name);
        return NULL;
    }
    pl_names_add(&valid, "--help");
    pl_error_unknown(error, "flag", flag, &valid);
    return NULL;
}

/* Takes `--name value` or `--name=value`, and leaves `*at` on its last word. */
static bool parse_flag(const pl_command *command, char ***at, pl_settings *flags, pl_error *error) {
    const char *equals = strchr(**at, '='), *next = (*at)[1];
    const char *flag = pl_text("%.*s", (int)strcspn(**at, "="), **at);
    const pl_key *key = key_named(command, flag, error);
    if (!key) return false;

    pl_word word = {equals ? equals + 1 : "", .option = key->info.name};
    bool takes_value = key->info.type != PL_NO_VALUE;
    if (!takes_value && equals) return pl_fail(error, PL_BAD_INPUT, "%s takes no value", flag);
    if (takes_value && !equals) {
        if (!next || strncmp(next, "--", 2) == 0)
            return pl_fail(error, PL_BAD_INPUT, "%s needs a value: %s %s", flag, flag,
                           key->info.placeholder);
        word.text = *++*at;
    }
    if (!pl_settings_add(flags, key->option, word, error)) return false;

    /* As from `--source *.cpp`, where the command has no other use for the words. */
    bool has_own_operands =
        command->most_operands > 0 && command->operands == PL_OPERANDS_OF_ITS_OWN;
    while (key->option == PL_OPTION_SOURCE && !has_own_operands && (*at)[1] && *(*at)[1] != '-') {
        word.text = *++*at;
        if (!pl_settings_add(flags, key->option, word, error)) return false;
    }
    return true;
}

static bool parse(const pl_command *command, char **at, pl_invocation *call, pl_error *error) {
    const char *prefix = command->passed_prefix;
    for (bool flags_ended = false; *at && !call->wants_help; at++) {
        if (flags_ended || **at != '-' || strcmp(*at, "-") == 0) {
            if (call->operands.count == command->most_operands)
                return pl_fail(error, PL_BAD_INPUT,
                               "unexpected argument '%.80s'; see 'puzzlelab %s --help'", *at,
                               command->name);
            pl_push(&call->operands, *at);
        } else if (strcmp(*at, "--") == 0) {
            flags_ended = true;
        } else if (asks_for_help(*at)) {
            call->wants_help = true;
        } else if (prefix && strncmp(*at, prefix, strlen(prefix)) == 0) {
            pl_push(&call->passed_on, *at);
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
    if (strcmp(argv[1], PL_LAUNCHER_COMMAND) == 0)
        return pl_serve_as_launcher(argc - 2, argv + 2, error);
    if (strcmp(argv[1], "--version") == 0) {
        printf("puzzlelab %s (%s)\n", pl_build.version, pl_build.commit);
        return true;
    }
    pl_invocation call = {.all = pl_commands,
                          .command_line = argv,
                          .wants_help = asks_for_help(argv[1]) || strcmp(argv[1], "help") == 0};
    const char *name = call.wants_help ? argv[2] : argv[1];
    if (name) {
        call.command = pl_choose(pl_commands, "command", name, error);
        if (!call.command || !parse(call.command, argv + 2, &call, error)) return false;
    }
    if (call.wants_help || !call.command) {
        pl_print_help(&call);
        return true;
    }
    return pl_suites_load(&call.suites, &call.flags, call.command->options, error) &&
           call.command->run(&call, error);
}
