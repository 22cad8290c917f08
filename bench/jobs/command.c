/* A job of commands, each race of which is one case. */
#include "bench/jobs/command.h"

#include "bench/engines/command/figures.h"
#include "bench/system/files.h"
#include "bench/system/output.h"
#include "bench/system/text.h"

#define NO_FIGURES "none"

static bool check_figures(const pl_section *section, pl_error *error) {
    const pl_words *given = pl_chosen(section, PL_OPTION_FIGURES);
    if (given->count == 0 || strcmp(given->items->text, NO_FIGURES) == 0) return true;
    if (section->request->metric != PL_TIME_METRIC)
        return pl_fail_at_word(
            error, given->items, "%s reads times, so it cannot go with --metric %s",
            pl_spell_option(given->items), pl_metric_name(section->request->metric));
    return pl_check_figure_format(given->items->text, error) || pl_fail_word(error, given->items);
}

static bool read_commands(const pl_section *section, pl_job *job, pl_error *error) {
    job->reads_no_input = !section->in_suite && !pl_chosen_text(section, PL_OPTION_STDIN);
    return check_figures(section, error) && pl_read_programs(section, job, error);
}

bool pl_build_commands(pl_planner *planner, pl_job *job, pl_error *error) {
    bool is_timed = planner->request->purpose != PL_FOR_PROFILING;
    if (is_timed && !pl_need_hyperfine(error)) return false;
    return pl_build_programs(planner, job, error);
}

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
static bool check_is_there(const pl_program *p, pl_error *error) {
    const char *command = p->command + strspn(p->command, " \t");
    const char *name = pl_text("%.*s", (int)strcspn(command, " \t"), command);
    if (p->setup || p->prepare || strpbrk(name, "|&;<>(){}$`*?[#~=\\'\"\n")) return true;
    pl_tool shell = {.words = pl_join_words(p->shell, PL_WORDS(pl_text("command -v %s", name))),
                     .folder = pl_folder_of(p)};
    if (!pl_run_tool(&shell, error)) return false;
    return shell.ending.wait_status == 0 ||
           pl_fail(error, PL_BAD_INPUT, "command not found: %s", name);
}

static bool settle_words(const pl_race_listing *listing, pl_contender *contender, pl_error *error) {
    const pl_program_job *own = listing->job->own;
    pl_program *p = &contender->program;
    p->needs_shell = own->shell == PL_SHELL_ALWAYS || (own->shell == PL_SHELL_IF_NEEDED &&
                                                       pl_needs_shell(p->command, pl_folder_of(p)));
    if (!p->needs_shell) p->words = pl_split_words(p->command, NULL);
    if (!p->needs_shell && !p->words)
        return pl_fail(error, PL_BAD_INPUT, "'%s' has an unmatched quote, or needs a shell",
                       p->command);
    bool is_a_version = listing->planner->request->lineup == PL_PAIR || p->build;
    return !is_a_version || check_is_there(p, error) ||
           pl_skip_contender(listing, contender, error);
}

static const char *title_of(const pl_race *race, pl_lineup lineup, const char *params) {
    const char *what = lineup == PL_RIVALS ? "commands" : race->contenders.items->name;
    return pl_join(*race->section ? race->section : what, " with ", params);
}

/* What a command prints is not known until it runs. So a filter that does not name the command is
 * for its figures if it begins with the command's name, or if there is nothing else to choose. */
static bool may_be_for_figures(const pl_words *filters, const char *name, bool is_alone) {
    for (size_t i = 0; i < filters->count; i++)
        if (pl_path_within(name, filters->items[i].text)) return true;
    return is_alone;
}

/* Returns whether the filters let the race in. `figures` is NULL if it is to have none. */
static bool admit(const pl_race_listing *listing, const char *name, pl_figures_request *figures) {
    const pl_program_job *own = listing->job->own;
    const pl_plan_request *request = listing->planner->request;
    const pl_words *filters[] = {&own->filters, &request->filters};
    const bool is_alone[] = {own->races.count == 1 || own->figures,
                             own->races.count == 1 && request->jobs.count == 1};
    const char *short_name = *listing->race->section ? listing->race->section : name;
    for (size_t i = 0; i < PL_LENGTH(filters); i++) {
        if (!pl_passes_filters(filters[i], name) && !pl_words_match(filters[i], short_name)) {
            if (!figures || !may_be_for_figures(filters[i], name, is_alone[i])) return false;
            figures->filters[i] = filters[i];
        }
        pl_note_a_match(listing);
    }
    return true;
}

static bool list_race(const pl_race_listing *listing, pl_error *error) {
    const pl_race *race = listing->race;
    const char *params = pl_race_params(listing, PL_COMMAND, race->section);
    const char *name = pl_join(pl_join(PL_COMMAND, "/", race->section), "/", params);
    pl_contenders contenders = {0};
    const char *format = ((const pl_program_job *)listing->job->own)->figures;
    pl_figures_request *figures = NULL;
    if (listing->planner->request->purpose == PL_FOR_TIMING && !pl_same_text(format, NO_FIGURES))
        figures = pl_keep_copy(&(pl_figures_request){format, .stem = name}, sizeof *figures);
    if (!admit(listing, name, figures)) return true;
    if (!pl_contenders_in(listing, listing->version, &contenders, error)) return false;

    pl_case c = {&pl_command_engine,
                 PL_COMMAND,
                 race->section,
                 size_in(&race->point),
                 params,
                 .seed = "",
                 .title = title_of(race, listing->planner->request->lineup, params)};
    pl_listed_case *listed = pl_list_case(listing->planner, listing->job, c);
    for (size_t i = 0; i < contenders.count; i++) {
        pl_contender *contender = &contenders.items[i];
        pl_listed_variant variant = {
            {contender->name, .full_name = pl_join(name, "/", contender->name)}, .benchmark = name};
        contender->program.figures = figures;
        if (!contender->skipped && !settle_words(listing, contender, error)) return false;
        if (!pl_list_contender(listing, listed, contender, variant, error)) return false;
    }
    return true;
}

bool pl_list_commands(pl_planner *planner, const pl_job *job, const pl_version *version,
                      pl_error *error) {
    return pl_list_races(planner, job, version, list_race, error);
}

const pl_job_kind pl_command_kind = {
    .name = "command",
    .runs_programs = true,
    .takes_shell_lines = true,
    .help = "the arguments are commands, timed by hyperfine",
    .flags = PL_COMMAND_FLAGS,
    .keys = PL_PROGRAM_KEYS,
    .timeout_seconds = PL_PROGRAM_TIMEOUT_SECONDS,
    .read = read_commands,
    .build = pl_build_commands,
    .list = pl_list_commands,
};
