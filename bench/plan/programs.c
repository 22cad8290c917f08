#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/plan/entries.h"
#include "bench/system/child.h"
#include "bench/system/files.h"
#include "bench/system/interrupt.h"
#include "bench/system/text.h"

enum { MOST_VARIANTS = 1000 };

static const char *flag(const pl_entries *e, pl_option option) {
    return pl_last_text(&e->section.flags.of[option]);
}

bool pl_admit_benchmark(pl_entries *e, const char *name, const char *short_name) {
    const pl_words *own = &e->section.flags.of[PL_OPTION_FILTER], *given = e->request->filters;
    if (!pl_passes_filters(own, name) && !pl_words_match(own, short_name)) return false;
    e->matched = true;
    return pl_passes_filters(given, name) || pl_words_match(given, short_name);
}

bool pl_skip_entry(const pl_entries *e, pl_program_entry *entry, pl_error *error) {
    const pl_build_result *build = entry->program.build;
    if (!build || error->outcome != PL_BAD_INPUT) return false;
    entry->skipped = pl_text("%s", error->message);
    if (e->request->lenient) return true;
    if (!strchr(error->message, '?'))
        pl_error_append(error,
                        "; the build must make it, or --overlay bring it from the working tree");
    return pl_fail_within(error, "in the checkout of %s: ", build->revision->label);
}

const char *pl_params_for(const pl_entries *e, const char *puzzle, const char *family) {
    const char *params = e->point->text;
    for (size_t number = 1;; number++) {
        const char *key = pl_text("%s\n%s\n%s", puzzle, family, params);
        if (!json_object_get(e->plan->places, key)) {
            json_object_set_new_nocheck(e->plan->places, key, json_true());
            return params;
        }
        params =
            pl_join(e->point->text, ";",
                    pl_text(number > 1 ? "section=%s#%zu" : "section=%s", e->section.name, number));
    }
}

pl_case *pl_add_program_case(const pl_entries *e, pl_case c, pl_error *error) {
    const pl_words *flags = e->section.flags.of;
    c.seed = "";
    bool ok =
        pl_read_case_options(&flags[PL_OPTION_BUDGET], &flags[PL_OPTION_THRESHOLD], &c, error) &&
        pl_append(&e->plan->cases, c, error);
    return ok ? &e->plan->cases.items[e->plan->cases.count - 1] : NULL;
}

static bool has_variant(const pl_case *c, const char *name) {
    for (size_t i = 0; i < c->variants.count; i++)
        if (strcmp(c->variants.items[i].name, name) == 0) return true;
    return false;
}

bool pl_add_program_variant(const pl_entries *e, pl_case *c, const pl_program_entry *entry,
                            pl_program program, pl_variant variant, pl_error *error) {
    pl_program *own = pl_keep_zeros(1, sizeof *own);
    if (c->variants.count == MOST_VARIANTS)
        return pl_fail(error, PL_BAD_INPUT, "a case can hold at most %d variants", MOST_VARIANTS);
    *own = program;
    own->checker.shell = own->shell;
    own->checker.folder = pl_folder_of(own);
    own->checker.timeout_seconds = e->request->timeout_seconds;
    pl_variant added = variant;
    for (size_t number = 2; !e->sides && has_variant(c, added.name); number++) {
        added.name = pl_text("%s#%zu", variant.name, number);
        added.full_name = pl_text("%s#%zu", variant.full_name, number);
    }
    added.own = own;
    added.revision = program.build ? program.build->revision : NULL;
    added.skipped = entry->skipped;
    added.side = (int)entry->operand;
    const pl_words *baseline = &e->section.flags.of[PL_OPTION_BASELINE];
    if (baseline->count > 0 && strcmp(baseline->items->text, added.name) == 0) {
        c->baseline = c->variants.count;
        baseline->items->used = true;
    }
    return pl_append(&c->variants, added, error);
}

/* Every run must read the same, so a pipe is read once, here. */
static bool keep_input(const pl_entries *e, const char **path, pl_error *error) {
    pl_scratch *kept = &e->plan->input;
    struct stat status;
    bool own = strcmp(*path, "-") == 0, there = stat(*path, &status) == 0;
    if (!own && !there &&
        (e->section.builds || flag(e, PL_OPTION_SETUP) || flag(e, PL_OPTION_PREPARE)))
        return true;
    /* Every checkout reads the working tree's. */
    if (!own && there && S_ISREG(status.st_mode))
        return !e->section.builds || (*path = pl_real_path(*path)) || pl_fail_memory(error);
    if (!kept->stream) {
        if (!pl_scratch_open(kept, error)) return false;
        pl_tool copy = {.words = PL_WORDS("cat", "--", *path),
                        .in = own ? dup(STDIN_FILENO) : 0,
                        .out = kept->descriptor,
                        .watched = true};
        bool ok =
            (!own || !isatty(STDIN_FILENO) ||
             pl_fail(error, PL_BAD_INPUT, "--stdin - needs a pipe or a file, not a terminal")) &&
            pl_run_tool(&copy, error);
        if (own) close(copy.in);
        if (!ok) return false;
        if (copy.ending.breach || copy.ending.wait_status != 0)
            return pl_fail(error, PL_BAD_INPUT, "cannot read --stdin %s: %s", *path,
                           copy.ending.breach == PL_FLOODED
                               ? "a pipe may hold 1 GiB at most; save it as a file"
                           : !own && !there ? strerror(ENOENT)
                                            : pl_describe_end(&copy));
    }
    *path = kept->path;
    return true;
}

static bool fill_in(const pl_entries *e, const char *operand, const pl_point *point,
                    pl_program_entry *entry, pl_error *error) {
    pl_program *p = &entry->program;
    const char *check = flag(e, PL_OPTION_CHECK), *shell = flag(e, PL_OPTION_SHELL);
    const struct {
        const char *given, **filled;
    } commands[] = {{operand, &entry->command},
                    {flag(e, PL_OPTION_SETUP), &p->setup},
                    {flag(e, PL_OPTION_PREPARE), &p->prepare},
                    {flag(e, PL_OPTION_CLEANUP), &p->cleanup},
                    {check, &check}};
    for (size_t i = 0; i < PL_LENGTH(commands); i++)
        if (commands[i].given &&
            !(*commands[i].filled = pl_fill_command(commands[i].given, &point->bindings, error)))
            return false;
    if (check && !pl_parse_check(check, PL_ANSWERS_ARE_OUTPUT, &p->checker, error)) return false;
    bool usual = !shell || strcmp(shell, "none") == 0 || strcmp(shell, "default") == 0;
    p->shell = pl_split_words(usual ? "/bin/sh" : shell, PL_WORDS("-c"));
    if (!p->shell)
        return pl_fail(error, PL_BAD_INPUT, "--shell '%s' is not a plain command", shell);
    p->ignore_failure = flag(e, PL_OPTION_IGNORE_FAILURE);
    if (flag(e, PL_OPTION_STDIN))
        p->input = pl_fill_text(flag(e, PL_OPTION_STDIN), &point->bindings);
    return !p->input || keep_input(e, &p->input, error);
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

/* An operand that does not use a key is entered with its first value only. */
static bool is_repeat(const pl_point *point, const pl_point *first) {
    for (size_t i = 0; i < first->bindings.count; i++)
        if (!point->bindings.items[i].used &&
            strcmp(point->bindings.items[i].value, first->bindings.items[i].value) != 0)
            return true;
    return false;
}

/* Variants take turns after all the setups, so these would all meet what the last one left. */
static bool check_setups(const pl_entries *e, pl_error *error) {
    for (size_t i = 1; i < e->entries.count; i++)
        for (const pl_program_entry *a = e->entries.items, *b = a + i; a < b; a++)
            if (!pl_same_text(a->program.setup, b->program.setup) &&
                pl_same_text(a->command, b->command) &&
                pl_same_text(a->program.prepare, b->program.prepare) &&
                pl_same_text(a->program.input, b->program.input))
                return pl_fail(
                    error, PL_BAD_INPUT,
                    "variants of '%s' differ only in their --setup, and all setups run before "
                    "any of them; use --set, or --prepare, or give each files of its own",
                    a->command);
    return true;
}

static bool name_each(pl_entries *e, size_t operands, pl_error *error) {
    const pl_words *names = &e->section.flags.of[PL_OPTION_NAME];
    if (names->count == 0 || names->count == operands) return true;
    for (size_t i = 0; i < e->entries.count; i++)
        e->entries.items[i].name = names->items[i % names->count].text;
    return names->count == e->entries.count || (e->sides && names->count == 1) ||
           pl_fail(error, PL_BAD_INPUT, "--name has %zu names for %zu variants", names->count,
                   e->entries.count);
}

static bool gather(pl_entries *e, const pl_grid *varied, const pl_point *first, pl_error *error) {
    const pl_words *names = &e->section.flags.of[PL_OPTION_NAME];
    const char *const *operands = e->section.operands;
    pl_point all = pl_join_points(varied->points, e->point);
    size_t count = 0;
    while (operands[count]) count++;
    e->entries.count = 0;
    for (size_t i = 0; i < count * varied->count; i++) {
        const pl_point *own = &varied->points[i % varied->count];
        pl_point point = pl_join_points(own, e->point);
        pl_program_entry entry = {.operand = i / varied->count};
        const char *operand = operands[entry.operand];
        if (!operand[strspn(operand, " \t\n")])
            return pl_fail(error, PL_BAD_INPUT, "a command is empty");
        if (!fill_in(e, operand, &point, &entry, error)) return false;
        entry.program.build =
            e->section.builds ? &e->section.builds[e->sides ? entry.operand : 0] : NULL;
        entry.skipped = entry.program.build ? entry.program.build->failure : NULL;
        for (size_t j = 0; j < all.bindings.count; j++)
            all.bindings.items[j].used |= point.bindings.items[j].used;
        entry.name = name_for(names->count == count ? names->items[entry.operand].text : operand,
                              own, point.bindings.items);
        if (!is_repeat(&point, varied->points) && !pl_append(&e->entries, entry, error))
            return false;
    }
    /* A program that does not use a key has cases for its first value only. */
    if (e->partial && is_repeat(&all, first)) e->entries.count = 0;
    return (e->partial || pl_check_keys_used(&all, "any command", error)) &&
           check_setups(e, error) && name_each(e, count, error);
}

bool pl_plan_programs(pl_entries *e, pl_error *error) {
    const pl_words *flags = e->section.flags.of, *baseline = &flags[PL_OPTION_BASELINE];
    pl_grid cases, varied, none;
    size_t before = e->plan->cases.count;
    if (!pl_grid_of(&flags[PL_OPTION_SET], &cases, error) ||
        !pl_grid_of(&flags[PL_OPTION_VARY], &varied, error) ||
        !pl_grid_of(&(pl_words){0}, &none, error))
        return false;
    if (cases.count * varied.count > 10 * (size_t)PL_MOST_COMBINATIONS)
        return pl_fail(error, PL_BAD_INPUT, "--set and --vary together make over %d combinations",
                       10 * PL_MOST_COMBINATIONS);
    /* Where the sides are the variants, each combination of --vary is a case of its own. */
    const pl_grid *across = e->sides ? &varied : &none, *within = e->sides ? &none : &varied;
    pl_point first = pl_join_points(cases.points, across->points);
    bool ok = true;
    for (size_t i = 0; ok && i < cases.count * across->count; i++) {
        pl_point point =
            pl_join_points(&cases.points[i / across->count], &across->points[i % across->count]);
        e->point = &point;
        ok = pl_not_interrupted(error) && gather(e, within, &first, error) &&
             (e->entries.count == 0 ||
              (flags[PL_OPTION_GBENCH].count ? pl_plan_benchmarks : pl_plan_commands)(e, error));
    }
    free(e->entries.items);
    memset(&e->entries, 0, sizeof e->entries);
    e->point = NULL;
    return ok && (baseline->count == 0 || baseline->items->used || e->plan->cases.count == before ||
                  pl_fail(error, PL_BAD_INPUT, "--baseline '%s' is the name of no variant",
                          baseline->items->text));
}
