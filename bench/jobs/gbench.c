/* A job of Google Benchmark programs: a case for each benchmark, or with --variants for each list
 * of arguments. A source file in place of a program is compiled first. */
#include <ctype.h>

#include "bench/build/benchmarks.h"
#include "bench/engines/gbench/program.h"
#include "bench/jobs/programs.h"
#include "bench/system/files.h"
#include "bench/system/interrupt.h"
#include "bench/system/remark.h"

/* A contender in one version, and the names that it lists. */
typedef struct {
    pl_contender contender;
    size_t version;
    pl_gbench_listing listed;
} asked_program;

/* Those of one race, the newest version first. */
typedef PL_ARRAY(asked_program) asked_programs;

/* Without a source file, a section leaves the flags for compiling to the suite's other sections. */
static bool read_programs(const pl_section *section, pl_job *job, pl_error *error) {
    static const pl_option compiling[] = {PL_OPTION_CFLAGS, PL_OPTION_COMPILER};
    for (const char *const *flag = section->passed_on; flag && *flag; flag++)
        if (strncmp(*flag, "--benchmark_out", strlen("--benchmark_out")) == 0)
            pl_remark("puzzlelab: note: %.80s has no effect, since the lab sets that flag itself; "
                      "'puzzlelab export RUN --format gbench' prints such a file",
                      *flag);
    if (pl_is_own(section, PL_OPTION_CHECK))
        pl_remark("puzzlelab: note: [%s] has a check, but only a command's output can be checked",
                  section->name);
    for (size_t i = 0; i < section->programs.count; i++)
        if (pl_is_benchmark_source(section->programs.items[i].text))
            return pl_read_programs(section, job, error);

    for (size_t i = 0; i < PL_LENGTH(compiling); i++) {
        const pl_words *given = pl_chosen(section, compiling[i]);
        bool is_for_others = section->shares_flags && !pl_is_own(section, compiling[i]);
        if (given->count > 0 && !is_for_others)
            return pl_fail_at_word(error, given->items,
                                   "%s is for compiling a .c or .cpp file, and there is none",
                                   pl_spell_option(given->items));
    }
    pl_section without = *section;
    for (int layer = 0; layer < PL_LAYERS; layer++) without.takes[layer] &= ~PL_COMPILING_FLAGS;
    return pl_read_programs(&without, job, error);
}

static bool compile(const pl_race_listing *listing, pl_contender *contender, pl_error *error) {
    const pl_program_job *own = listing->job->own;
    pl_program *p = &contender->program;
    pl_scratch messages = {0};
    pl_source_file source = {.file = p->command,
                             .cflags = contender->cflags,
                             .compiler = contender->compiler,
                             .checkout = p->build,
                             .messages = &messages};
    pl_built_benchmarks built;
    bool ok = pl_scratch_open(&messages, error) && pl_build_benchmarks(source, &built, error);
    if (ok) {
        p->words = pl_join_words(PL_WORDS(built.path), own->passed_on);
        p->compiled_by = pl_join(own->build ? own->build : "", "; ", built.command);
    } else {
        ok = pl_skip_contender(listing, contender, error);
    }
    if (!ok && messages.stream) pl_scratch_show(&messages, 60, stderr);
    pl_scratch_close(&messages);
    return ok;
}

static bool build_race(const pl_race_listing *listing, pl_error *error) {
    const pl_versions *versions = &listing->planner->plan->versions;
    asked_programs *all = *listing->notes = pl_keep_zeros(1, sizeof *all);
    for (size_t place = versions->count; place-- > 0;) {
        pl_contenders contenders = {0};
        if (!pl_contenders_in(listing, &versions->items[place], &contenders, error)) return false;
        for (size_t i = 0; i < contenders.count; i++) {
            pl_contender *contender = &contenders.items[i];
            bool needs_compiling = contender->cflags && !contender->skipped;
            if (needs_compiling &&
                !(pl_not_interrupted(error) && compile(listing, contender, error)))
                return false;
            pl_push(all, ((asked_program){*contender, .version = place}));
        }
    }
    return true;
}

static bool build_programs(pl_planner *planner, pl_job *job, pl_error *error) {
    const pl_program_job *own = job->own;
    if (!pl_build_programs(planner, job, error)) return false;
    for (size_t i = 0; i < own->races.count; i++) {
        pl_race_listing listing = pl_listing_of(planner, job, i, NULL);
        if (!build_race(&listing, error)) return pl_fail_job(job, error);
    }
    return true;
}

/* A number, or a named one such as "threads:4". */
static bool is_argument(const char *part) {
    const char *end = part + strcspn(part, "/"), *colon = memrchr(part, ':', (size_t)(end - part));
    const char *number = colon ? colon + 1 : part;
    number += *number == '-';
    return isdigit((unsigned char)*number) && number + strspn(number, "0123456789.") == end;
}

/* From the first argument on, or "". */
static const char *arguments_in(const char *name) {
    for (const char *slash = name; (slash = strchr(slash, '/'));)
        if (is_argument(++slash)) return slash;
    return name + strlen(name);
}

static const char *with_number(const char *name, size_t namesakes) {
    return namesakes ? pl_text("%s#%zu", name, namesakes + 1) : name;
}

/* Whether the filters let a benchmark in, by either of its names. */
static bool admit(const pl_race_listing *listing, const char *name, const char *short_name) {
    const pl_words *own = &((const pl_program_job *)listing->job->own)->filters,
                   *given = &listing->planner->request->filters;
    if (!pl_passes_filters(own, name) && !pl_words_match(own, short_name)) return false;
    pl_note_a_match(listing);
    return pl_passes_filters(given, name) || pl_words_match(given, short_name);
}

static bool list_benchmark(const pl_race_listing *listing, const pl_contender *contender,
                           pl_error *error) {
    const pl_program_job *own = listing->job->own;
    const pl_program *p = &contender->program;
    const char *arguments = arguments_in(p->benchmark),
               *numbered = with_number(p->benchmark, p->namesakes);
    const char *family = own->races_functions ? arguments : numbered;
    const char *params = pl_race_params(listing, PL_GBENCH, family),
               *name = pl_join(numbered, "/", params);
    if (!admit(listing, name, numbered)) return true;

    bool has_rivals =
        listing->planner->request->lineup == PL_RIVALS && listing->race->contenders.count > 1;
    const char *among_rivals = has_rivals ? contender->name : "";
    pl_case c = {
        &pl_gbench_engine, PL_GBENCH,    family, pl_size_in_benchmark(p->benchmark), params,
        .seed = "",        .title = name};
    pl_listed_variant variant = {{contender->name, .full_name = pl_join(name, "/", among_rivals)},
                                 .benchmark = name};
    if (own->races_functions) {
        int length = (int)(arguments - p->benchmark) - (*arguments != '\0');
        const char *function = pl_join(pl_text("%.*s", length, p->benchmark), " in ", among_rivals);
        variant.variant.name = with_number(function, p->namesakes);
        c.title = pl_join(pl_join("functions", " at ", family), " with ", params);
    }
    return pl_list_contender(listing, pl_list_case(listing->planner, listing->job, c), contender,
                             variant, error);
}

static bool list_benchmarks(const pl_race_listing *listing, pl_contender contender,
                            const pl_gbench_listing *listed, pl_error *error) {
    const pl_texts *names = &listed->names;
    json_t *seen = json_object();
    bool ok = seen || pl_fail_memory(error);
    for (size_t i = 0; ok && i < names->count; i++) {
        json_int_t namesakes = json_integer_value(json_object_get(seen, names->items[i]));
        json_object_set_new_nocheck(seen, names->items[i], json_integer(namesakes + 1));
        contender.program.benchmark = names->items[i];
        contender.program.is_named_by_cores =
            pl_texts_have(&listed->named_by_cores, names->items[i]);
        contender.program.namesakes = (size_t)namesakes;
        ok = list_benchmark(listing, &contender, error);
    }
    json_decref(seen);
    return ok;
}

static bool ask_program(const pl_race_listing *listing, asked_program *asked, pl_error *error) {
    const pl_program_job *own = listing->job->own;
    pl_program *p = &asked->contender.program;
    if (!p->compiled_by) {
        const char *path = pl_real_path(pl_path_in(pl_folder_of(p), p->command));
        p->words = path ? pl_join_words(PL_WORDS(path), own->passed_on)
                        : pl_split_words(p->command, own->passed_on);
    }
    if (!p->words)
        return pl_fail(error, PL_BAD_INPUT, "'%s' is neither a file nor a plain command",
                       p->command);

    bool listed = pl_list_benchmarks(p->words, pl_folder_of(p), p->command,
                                     listing->job->limits.timeout_seconds, &asked->listed, error);
    if (!listed) return pl_skip_contender(listing, &asked->contender, error);
    p->idle_waits = asked->listed.idle_waits;
    return true;
}

static bool ask_all_versions(const pl_race_listing *listing, asked_programs *all, pl_error *error) {
    bool any_runs = false;
    for (size_t i = 0; i < all->count; i++) {
        asked_program *asked = &all->items[i];
        if (!asked->contender.skipped && !ask_program(listing, asked, error)) return false;
        any_runs |= !asked->contender.skipped;
    }
    if (any_runs || all->count == 0) return true;
    const pl_contender *newest = &all->items->contender;
    return pl_fail(error, PL_BAD_INPUT, "no revision can be measured; at %s: %s",
                   newest->program.build->revision->label, newest->skipped);
}

/* A revision that lists nothing has a row in the cases of all the others, to say why. */
static bool list_race(const pl_race_listing *listing, pl_error *error) {
    asked_programs *all = *listing->notes;
    bool is_newest = listing->version->place + 1 == listing->planner->plan->versions.count;
    if (is_newest && !ask_all_versions(listing, all, error)) return false;
    for (const asked_program *own = all->items; own && own < all->items + all->count; own++) {
        if (own->version != listing->version->place) continue;
        for (const asked_program *lister = all->items; lister < all->items + all->count; lister++) {
            bool tells_names = lister == own || own->contender.skipped;
            if (tells_names && !list_benchmarks(listing, own->contender, &lister->listed, error))
                return false;
        }
    }
    return true;
}

static bool list_programs(pl_planner *planner, const pl_job *job, const pl_version *version,
                          pl_error *error) {
    return pl_list_races(planner, job, version, list_race, error);
}

const pl_job_kind pl_gbench_kind = {
    .name = "gbench",
    .runs_programs = true,
    .help = "the arguments are Google Benchmark programs, or their .c or .cpp files",
    .flags = PL_GBENCH_FLAGS,
    .keys = PL_PROGRAM_KEYS | PL_COMPILING_FLAGS,
    .takes_benchmark_flags = true,
    .timeout_seconds = PL_PROGRAM_TIMEOUT_SECONDS,
    .read = read_programs,
    .build = build_programs,
    .list = list_programs,
};
