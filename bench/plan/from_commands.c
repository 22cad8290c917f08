/* Plans one case of commands. */
#include "bench/engines/engine.h"
#include "bench/plan/entries.h"
#include "bench/system/child.h"
#include "bench/system/output.h"

static const char *size_in(const pl_point *point) {
    for (size_t i = 0; i < point->bindings.count; i++) {
        const pl_binding *binding = &point->bindings.items[i];
        size_t digits = strspn(binding->value, "0123456789");
        if (strcmp(binding->key, "size") == 0 && !binding->value[digits] && digits < 16)
            return binding->value;
    }
    return "";
}

/* A side that is not there is a mistake, and no verdict on it. A setup may still make it. */
static bool check_is_there(const pl_program_entry *entry, pl_error *error) {
    const char *command = entry->command + strspn(entry->command, " \t"),
               *name = pl_text("%.*s", (int)strcspn(command, " \t"), command);
    if (entry->program.setup || entry->program.prepare || strpbrk(name, "|&;<>(){}$`*?[#~=\\'\"\n"))
        return true;
    pl_tool shell = {
        .words = pl_join_words(entry->program.shell, PL_WORDS(pl_text("command -v %s", name))),
        .folder = pl_folder_of(&entry->program)};
    return pl_run_tool(&shell, error) &&
           (shell.ending.wait_status == 0 ||
            pl_fail(error, PL_BAD_INPUT, "command not found: %s", name));
}

bool pl_plan_commands(pl_entries *e, pl_error *error) {
    const char *section = e->section.name, *params = pl_params_for(e, PL_COMMAND, section),
               *name = pl_join(pl_join(PL_COMMAND, "/", section), "/", params),
               *shell = pl_last_text(&e->section.flags.of[PL_OPTION_SHELL]);
    if (!pl_admit_benchmark(e, name, *section ? section : name)) return true;
    if (e->section.source && !pl_need_hyperfine(error)) return false;
    pl_case *c = pl_add_program_case(
        e,
        (pl_case){.engine = &pl_command_engine,
                  .puzzle = PL_COMMAND,
                  .family = section,
                  .size = size_in(e->point),
                  .params = params,
                  .title = e->request->gate ? name
                                            : pl_join(*section   ? section
                                                      : e->sides ? e->entries.items->name
                                                                 : "commands",
                                                      " with ", params),
                  .pair = e->request->gate ? name : NULL},
        error);
    /* A shell's own start would water the ratios down, so there is none unless a command needs it.
     */
    bool in_shell = shell && strcmp(shell, "none") != 0, ok = c;
    for (size_t i = 0; !shell && i < e->entries.count; i++)
        in_shell |=
            !e->entries.items[i].skipped &&
            pl_needs_shell(e->entries.items[i].command, pl_folder_of(&e->entries.items[i].program));
    for (size_t i = 0; ok && i < e->entries.count; i++) {
        pl_program_entry *entry = &e->entries.items[i];
        pl_program program = entry->program;
        program.words = in_shell || entry->skipped
                            ? pl_join_words(program.shell, PL_WORDS(entry->command))
                            : pl_split_words(entry->command, NULL);
        if (!program.words)
            return pl_fail(error, PL_BAD_INPUT, "'%s' has an unmatched quote, or needs a shell",
                           entry->command);
        const char *own = e->entries.items[c->pair ? PL_NEW : i].name;
        ok = (!(c->pair || program.build) || entry->skipped || check_is_there(entry, error) ||
              pl_skip_entry(e, entry, error)) &&
             pl_add_program_variant(e, c, entry, program,
                                    (pl_variant){.name = own, .full_name = pl_join(name, "/", own)},
                                    error);
    }
    return ok;
}
