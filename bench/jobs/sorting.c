#include "bench/jobs/sorting.h"

#include "bench/jobs/kinds.h"

#define USUAL_KIND (*pl_job_kinds)

static const pl_settings nothing;

/* The options that no kind claims hold for all. So does a gate's filter. */
static uint64_t general_options(const pl_plan_request *request) {
    uint64_t claimed = 0;
    for (const pl_job_kind *const *kind = pl_job_kinds; *kind; kind++)
        claimed |= (*kind)->flags | (*kind)->keys;
    return ~claimed | (request->lineup == PL_PAIR ? PL_TAKES(FILTER) : 0);
}

/* The first word of an option that is not among `options`, or NULL. */
static const pl_word *first_outside(const pl_settings *settings, uint64_t options,
                                    pl_option *option) {
    for (*option = 0; *option < PL_OPTIONS; ++*option)
        if (pl_has_option(settings, *option) && !(options >> *option & 1))
            return settings->of[*option].items;
    return NULL;
}

/* Such as "--command or --gbench". */
static const char *who_takes(pl_option option, bool as_key) {
    const char *all = "";
    for (const pl_job_kind *const *kind = pl_job_kinds; *kind; kind++)
        if ((as_key ? (*kind)->keys : (*kind)->flags) >> option & 1)
            all = pl_join(all, " or ", pl_text(as_key ? "a %s" : "--%s", (*kind)->name));
    return all;
}

/* The word that names the kind, or NULL. */
static const pl_word *marker_of(const pl_settings *settings, const pl_job_kind *kind) {
    for (pl_option option = 0; option < PL_OPTIONS; option++)
        for (size_t i = 0; i < settings->of[option].count; i++)
            if (strcmp(settings->of[option].items[i].option, kind->name) == 0)
                return &settings->of[option].items[i];
    return NULL;
}

/* Leaves `*found` alone if they name no kind but the usual one. */
static bool find_kind(const pl_settings *settings, const pl_job_kind **found, pl_error *error) {
    const pl_word *first = NULL;
    for (const pl_job_kind *const *kind = pl_job_kinds + 1; *kind; kind++) {
        const pl_word *marker = marker_of(settings, *kind);
        if (!marker) continue;
        if (first)
            return pl_fail_at_word(error, marker, "%s cannot go with %s", pl_spell_option(first),
                                   pl_spell_option(marker));
        first = marker;
        *found = *kind;
    }
    return true;
}

static bool check_operands(const pl_job_sources *sources, const pl_job_kind *kind,
                           pl_error *error) {
    if (kind->runs_programs && sources->programs.count == 0)
        return pl_fail(error, PL_BAD_INPUT, "--%s needs %s", kind->name,
                       kind->takes_shell_lines ? "a command, in quotes" : "a program");
    if (!kind->runs_programs && sources->programs.count > 0)
        return pl_fail(error, PL_BAD_INPUT,
                       "unexpected argument '%.80s'; a command needs --command, and a Google "
                       "Benchmark program --gbench",
                       sources->programs.items->text);
    return true;
}

static bool sort_flags(const pl_job_sources *sources, const pl_plan_request *request,
                       pl_sections *sections, pl_error *error) {
    const pl_job_kind *kind = USUAL_KIND;
    if (!find_kind(sources->flags, &kind, error)) return false;
    uint64_t takes = kind->flags | general_options(request);
    pl_option option;
    const pl_word *misfit = first_outside(sources->flags, takes, &option);
    if (misfit && kind == USUAL_KIND)
        return pl_fail(error, PL_BAD_INPUT, "--%s cannot go with the puzzles; it needs %s",
                       misfit->option, who_takes(option, false));
    if (misfit)
        return pl_fail(error, PL_BAD_INPUT, "--%s cannot go with --%s", misfit->option, kind->name);

    pl_section section = {.name = "",
                          .layers = {&nothing, sources->flags, &nothing},
                          .takes[PL_OWN] = takes,
                          .programs = sources->programs,
                          .passed_on = sources->passed_on,
                          .request = request};
    pl_push(sections, ((pl_sorted_section){kind, section}));
    return check_operands(sources, kind, error);
}

static bool check_keys(const pl_settings *settings, uint64_t takes, pl_error *error) {
    pl_option option;
    const pl_word *misfit = first_outside(settings, takes, &option);
    return !misfit || pl_fail_at_word(error, misfit, "%s needs a section with %s", misfit->option,
                                      who_takes(option, true));
}

/* Its own keys come first, then the flags, and then the head. */
static bool find_kind_of_section(const pl_section *section, const pl_job_kind **kind,
                                 pl_error *error) {
    *kind = USUAL_KIND;
    bool names_a_puzzle = marker_of(section->layers[PL_OWN], USUAL_KIND);
    if (!names_a_puzzle && (!find_kind(section->layers[PL_HEAD], kind, error) ||
                            !find_kind(section->layers[PL_FLAGS], kind, error)))
        return false;
    return find_kind(section->layers[PL_OWN], kind, error);
}

static bool has_any(const pl_settings *settings, uint64_t options) {
    pl_option unused;
    return first_outside(settings, ~options, &unused);
}

/* There a forgotten command or function would run every puzzle. */
static bool speaks_of_other_kinds(const pl_suite *suite) {
    for (size_t i = 0; i < suite->sections.count; i++)
        if (pl_has_option(suite->sections.items[i].settings, PL_OPTION_PROGRAM)) return true;
    return has_any(suite->head, PL_TAKES(SOURCE) | PL_TAKES(GENERATE));
}

static bool names_puzzles(const pl_section *section) {
    uint64_t naming = PL_TAKES(PUZZLE) | PL_TAKES(FAMILY);
    return has_any(section->layers[PL_OWN], naming | PL_TAKES(INPUT)) ||
           has_any(section->layers[PL_HEAD], naming);
}

static bool sort_suite(const pl_job_sources *sources, const pl_plan_request *request,
                       const pl_suite *suite, pl_sections *sections, pl_error *error) {
    uint64_t general = general_options(request), taken = 0;
    bool must_name_puzzles = speaks_of_other_kinds(suite);
    for (size_t i = 0; i < suite->sections.count; i++) {
        const pl_suite_section *own = &suite->sections.items[i];
        pl_section section = {own->heading.text, .in_suite = true,
                              .layers = {sources->flags, own->settings, suite->head},
                              .passed_on = sources->passed_on, .request = request};
        const pl_job_kind *kind;
        if (!find_kind_of_section(&section, &kind, error)) return false;
        section.takes[PL_OWN] = section.takes[PL_HEAD] = kind->keys | general;
        section.programs = *pl_chosen(&section, PL_OPTION_PROGRAM);
        taken |= section.takes[PL_HEAD];

        if (kind == USUAL_KIND && must_name_puzzles && !names_puzzles(&section))
            return pl_fail_at_word(error, &own->heading,
                                   "this section needs either %s, or a function or a puzzle",
                                   who_takes(PL_OPTION_PROGRAM, true));
        if (!check_keys(own->settings, section.takes[PL_OWN], error)) return false;
        pl_push(sections, ((pl_sorted_section){kind, section}));
    }
    return check_keys(suite->head, taken, error);
}

/* A flag goes to the sections that have it as a key, and only failing that to those that take it as
 * a flag alone: beside a function, --source is the function's. */
static bool deal_flags(const pl_job_sources *sources, const pl_plan_request *request,
                       pl_sections *sections, pl_error *error) {
    uint64_t general = general_options(request), keys = 0, taken = 0;
    bool mixed = false;
    for (size_t i = 0; i < sections->count; i++) {
        keys |= sections->items[i].kind->keys;
        mixed |= sections->items[i].kind != sections->items->kind;
    }
    for (size_t i = 0; i < sections->count; i++) {
        const pl_job_kind *kind = sections->items[i].kind;
        pl_section *section = &sections->items[i].section;
        section->takes[PL_FLAGS] = general | kind->keys | (kind->flags & ~keys);
        section->shares_flags = mixed || (kind != USUAL_KIND && sections->count > 1);
        taken |= section->takes[PL_FLAGS];
    }
    pl_option option;
    const pl_word *misfit = first_outside(sources->flags, taken, &option);
    return !misfit ||
           pl_fail(error, PL_BAD_INPUT, "--%s cannot go with a suite that has no section for it",
                   misfit->option);
}

static bool sort_suites(const pl_job_sources *sources, const pl_plan_request *request,
                        pl_sections *sections, pl_error *error) {
    const pl_words *programs = &sources->flags->of[PL_OPTION_PROGRAM];
    if (programs->count > 0)
        return pl_fail(error, PL_BAD_INPUT, "--suite cannot go with --%s", programs->items->option);
    for (size_t i = 0; i < sources->suites.count; i++)
        if (!sort_suite(sources, request, &sources->suites.items[i], sections, error)) return false;
    return deal_flags(sources, request, sections, error) &&
           check_operands(sources, USUAL_KIND, error);
}

bool pl_sort_sections(const pl_job_sources *sources, const pl_plan_request *request,
                      pl_sections *sections, pl_error *error) {
    bool sorted = sources->suites.count > 0 ? sort_suites(sources, request, sections, error)
                                            : sort_flags(sources, request, sections, error);
    if (!sorted) return false;
    for (size_t i = 0; i < sections->count; i++) {
        const pl_job_kind *kind = sections->items[i].kind;
        if (kind->takes_benchmark_flags || (kind->runs_programs && sources->suites.count > 0))
            return true;
    }
    return !*sources->passed_on ||
           pl_fail(error, PL_BAD_INPUT, "%.80s needs --gbench", *sources->passed_on);
}
