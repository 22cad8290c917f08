/* From a section's programs, --set and --vary to its races. */
#include "bench/build/benchmarks.h"
#include "bench/jobs/programs.h"
#include "bench/system/text.h"

enum { MOST_COMBINATIONS_IN_ALL = 10 * PL_MOST_COMBINATIONS };

/* Several compilers are the values of one more key of --vary. */
#define COMPILER_KEY "compiler"

/* Some of a section's programs, while they become races. */
typedef struct {
    const pl_section *section;
    const char *name;
    pl_words programs, names;
    bool compiles;     /* those of them that are source files */
    bool are_versions; /* of one thing, as a gate's two operands are */
    bool is_partial;   /* the section has other programs, which may be the ones to use a key */
    pl_grid cases, across, within; /* the values of --vary are in one of the last two */
} expansion;

static bool fill_in(const expansion *e, const char *command, const pl_point *point, pl_program *p,
                    pl_error *error) {
    const pl_section *section = e->section;
    const char *check = NULL;
    const struct {
        const char *given, **filled;
    } commands[] = {{command, &p->command},
                    {pl_chosen_text(section, PL_OPTION_SETUP), &p->setup},
                    {pl_chosen_text(section, PL_OPTION_PREPARE), &p->prepare},
                    {pl_chosen_text(section, PL_OPTION_CLEANUP), &p->cleanup},
                    {pl_chosen_text(section, PL_OPTION_CHECK), &check}};
    if (!command[strspn(command, " \t\n")])
        return pl_fail(error, PL_BAD_INPUT, "a command is empty");
    for (size_t i = 0; i < PL_LENGTH(commands); i++) {
        if (!commands[i].given) continue;
        *commands[i].filled = pl_fill_command(commands[i].given, &point->bindings, error);
        if (!*commands[i].filled) return false;
    }
    const char *input = pl_chosen_text(section, PL_OPTION_STDIN);
    if (input) p->input = pl_fill_text(input, &point->bindings);
    return !check || pl_parse_check(check, PL_ANSWERS_ARE_OUTPUT, &p->checker, error);
}

static bool fill_in_compiling(const expansion *e, const pl_point *point, pl_contender *contender,
                              pl_error *error) {
    if (!e->compiles || !pl_is_benchmark_source(contender->program.command)) return true;
    const pl_words *given = pl_chosen(e->section, PL_OPTION_CFLAGS),
                   *compilers = pl_chosen(e->section, PL_OPTION_COMPILER);
    contender->compiler = compilers->count > 1
                              ? pl_fill_text("{" COMPILER_KEY "}", &point->bindings)
                              : pl_last_text(compilers);
    contender->cflags = pl_fill_command(pl_joined_text(given), &point->bindings, error);
    return contender->cflags;
}

/* The values that it uses are in its name, or else they follow it. */
static const char *name_for(const char *text, const pl_point *varied, const pl_binding *used) {
    pl_point own = pl_join_points(varied, &(pl_point){.text = ""});
    const char *name = pl_fill_text(text, &own.bindings), *rest = "";
    for (size_t i = 0; i < own.bindings.count; i++)
        if (used[i].used && !own.bindings.items[i].used)
            rest = pl_join(rest, ";", pl_text("%s=%s", used[i].key, used[i].value));
    return *rest ? pl_text("%s (%s)", name, rest) : name;
}

/* A program that does not use a key is entered with its first value only. */
static bool is_repeat(const pl_point *point, const pl_point *first) {
    for (size_t i = 0; i < first->bindings.count; i++)
        if (!point->bindings.items[i].used &&
            strcmp(point->bindings.items[i].value, first->bindings.items[i].value) != 0)
            return true;
    return false;
}

/* Variants take turns after all the setups, so these would all meet what the last one left. */
static bool check_setups(const pl_contenders *contenders, pl_error *error) {
    for (size_t i = 1; i < contenders->count; i++) {
        for (size_t j = 0; j < i; j++) {
            const pl_contender *one = &contenders->items[j], *other = &contenders->items[i];
            const pl_program *a = &one->program, *b = &other->program;
            bool run_alike =
                pl_same_text(a->command, b->command) && pl_same_text(one->cflags, other->cflags) &&
                pl_same_text(one->compiler, other->compiler) &&
                pl_same_text(a->prepare, b->prepare) && pl_same_text(a->input, b->input);
            if (run_alike && !pl_same_text(a->setup, b->setup))
                return pl_fail(
                    error, PL_BAD_INPUT,
                    "variants of '%s' differ only in their --setup, and all setups run before "
                    "any of them; use --set, or --prepare, or give each files of its own",
                    a->command);
        }
    }
    return true;
}

/* Where --name does not go by the programs, it goes by the variants. Versions share the newest's.
 */
static bool name_each(const expansion *e, pl_contenders *contenders, pl_error *error) {
    const pl_words *names = &e->names;
    bool by_variant = names->count > 0 && names->count != e->programs.count;
    bool one_for_all = e->are_versions && names->count == 1;
    if (by_variant && names->count != contenders->count && !one_for_all)
        return pl_fail(error, PL_BAD_INPUT, "--name has %zu names for %zu variants", names->count,
                       contenders->count);
    for (size_t i = 0; by_variant && i < contenders->count; i++)
        contenders->items[i].name = names->items[i % names->count].text;
    for (size_t i = 0; e->are_versions && i < contenders->count; i++)
        contenders->items[i].name = contenders->items[contenders->count - 1].name;
    return true;
}

static bool add_race(const expansion *e, pl_point values, pl_program model, pl_program_job *own,
                     pl_error *error) {
    pl_race race = {e->name, values, .contenders.count = 0};
    pl_point all = pl_join_points(e->within.points, &values);
    for (size_t operand = 0; operand < e->programs.count; operand++) {
        const char *command = e->programs.items[operand].text;
        const char *name =
            e->names.count == e->programs.count ? e->names.items[operand].text : command;
        for (const pl_point *varied = e->within.points; varied < e->within.points + e->within.count;
             varied++) {
            pl_point point = pl_join_points(varied, &values);
            pl_contender contender = {.operand = operand, .program = model};
            if (!fill_in(e, command, &point, &contender.program, error) ||
                !fill_in_compiling(e, &point, &contender, error))
                return false;
            for (size_t i = 0; i < all.bindings.count; i++)
                all.bindings.items[i].used |= point.bindings.items[i].used;
            contender.name = name_for(name, varied, point.bindings.items);
            if (!is_repeat(&point, e->within.points)) pl_push(&race.contenders, contender);
        }
    }
    pl_point first = pl_join_points(e->cases.points, e->across.points);
    if (e->is_partial && is_repeat(&all, &first)) return true;
    const char *users = e->compiles ? "--cflags or any command" : "any command";
    if (!e->is_partial && !pl_check_keys_used(&all, users, error)) return false;
    if (!check_setups(&race.contenders, error) || !name_each(e, &race.contenders, error))
        return false;
    pl_push(&own->races, race);
    return true;
}

static bool add_races(const expansion *e, pl_program model, pl_program_job *own, pl_error *error) {
    for (size_t i = 0; i < e->cases.count; i++)
        for (size_t j = 0; j < e->across.count; j++)
            if (!add_race(e, pl_join_points(&e->cases.points[i], &e->across.points[j]), model, own,
                          error))
                return false;
    return true;
}

static bool add_each_alone(const expansion *whole, pl_program model, pl_program_job *own,
                           pl_error *error) {
    size_t count = whole->programs.count;
    if (whole->names.count > 0 && whole->names.count != count)
        return pl_fail(error, PL_BAD_INPUT, "--name has %zu names for %zu programs",
                       whole->names.count, count);
    for (size_t i = 0; i < count; i++) {
        expansion e = *whole;
        e.programs = (pl_words){&whole->programs.items[i], 1, 1};
        if (e.names.count > 0) e.names = (pl_words){&whole->names.items[i], 1, 1};
        e.is_partial = count > 1;
        if (e.is_partial)
            e.name = pl_join(e.name, "/", pl_last_text(e.names.count ? &e.names : &e.programs));
        if (!add_races(&e, model, own, error)) return false;
    }
    return true;
}

/* Where the versions are the variants, each combination of --vary is a race of its own. */
static bool read_grids(expansion *e, pl_error *error) {
    bool of_rivals = e->section->request->lineup == PL_RIVALS;
    pl_words set = pl_mentioned_assignments(e->section, PL_OPTION_SET),
             varied = pl_mentioned_assignments(e->section, PL_OPTION_VARY), none = {0};
    const pl_words *compilers = pl_chosen(e->section, PL_OPTION_COMPILER);
    for (size_t i = 0; compilers->count > 1 && i < compilers->count; i++)
        pl_push(&varied, (pl_word){.text = pl_text(COMPILER_KEY "=%s", compilers->items[i].text)});
    if (!pl_grid_of(&set, &e->cases, error) ||
        !pl_grid_of(of_rivals ? &varied : &none, &e->within, error) ||
        !pl_grid_of(of_rivals ? &none : &varied, &e->across, error))
        return false;
    if (e->cases.count * e->within.count * e->across.count > MOST_COMBINATIONS_IN_ALL)
        return pl_fail(error, PL_BAD_INPUT, "--set and --vary together make over %d combinations",
                       MOST_COMBINATIONS_IN_ALL);
    return true;
}

/* What all of a section's programs have in common. */
static bool read_model(const pl_section *section, const pl_job *job, pl_program_job *own,
                       pl_program *model, pl_error *error) {
    const char *shell = pl_chosen_text(section, PL_OPTION_SHELL);
    if (shell) own->shell = strcmp(shell, "none") == 0 ? PL_SHELL_NEVER : PL_SHELL_ALWAYS;
    bool is_usual = own->shell != PL_SHELL_ALWAYS || pl_same_text(shell, "default");
    const char *const *words = pl_split_words(is_usual ? "/bin/sh" : shell, PL_WORDS("-c"));
    *model =
        (pl_program){.shell = words,
                     .checker = {.shell = words, .timeout_seconds = job->limits.timeout_seconds},
                     .ignore_failure = pl_chosen_text(section, PL_OPTION_IGNORE_FAILURE)};
    return words || pl_fail(error, PL_BAD_INPUT, "--shell '%s' is not a plain command", shell);
}

bool pl_read_programs(const pl_section *section, pl_job *job, pl_error *error) {
    const pl_plan_request *request = section->request;
    expansion e = {section, section->name, section->programs, *pl_chosen(section, PL_OPTION_NAME),
                   .are_versions =
                       request->versions.count > 0 && request->versions.items->type == PL_PROGRAM};
    e.compiles = section->takes[PL_OWN] & PL_COMPILING_FLAGS;
    bool each_alone = request->lineup != PL_RIVALS && !e.are_versions;
    pl_program_job *own = pl_keep_zeros(1, sizeof *own);
    *own = (pl_program_job){.programs = section->programs,
                            .overlay = *pl_chosen(section, PL_OPTION_OVERLAY),
                            .filters = *pl_chosen(section, PL_OPTION_FILTER),
                            .baseline = *pl_chosen(section, PL_OPTION_BASELINE),
                            .build = pl_chosen_text(section, PL_OPTION_BUILD),
                            .figures = pl_chosen_text(section, PL_OPTION_FIGURES),
                            .passed_on = section->passed_on,
                            .races_functions =
                                !each_alone && pl_chosen_text(section, PL_OPTION_VARIANTS),
                            .baseline_is_own = pl_is_own(section, PL_OPTION_BASELINE)};
    job->own = own;
    job->source = section->in_suite ? section->programs.items : NULL;
    job->needs_checkout = own->build || own->overlay.count > 0;
    if (request->lineup != PL_RIVALS && own->baseline.count > 0) {
        *own->baseline.items->used = true;
        own->baseline.count = 0;
    }

    pl_program model;
    if (!read_model(section, job, own, &model, error) || !read_grids(&e, error)) return false;
    return each_alone ? add_each_alone(&e, model, own, error) : add_races(&e, model, own, error);
}
