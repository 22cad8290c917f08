/* A job of a user's own function: its solutions, on instances from files, from a command, or drawn
 * from its signature. */
#include <ctype.h>
#include <math.h>

#include "bench/jobs/drawn.h"
#include "bench/jobs/generated.h"
#include "bench/jobs/input_files.h"
#include "bench/jobs/solvers.h"
#include "bench/jobs/sources.h"
#include "generators/problem/json.h"

/* A reference is often slow on purpose. */
static const double REFERENCE_LENIENCE = 10, HASTY_SECONDS = 1;

typedef struct {
    pl_selection selection;
    pl_words functions, reference;
    pl_sources sources;
    pl_checker checker;
    enum { FROM_FILES, FROM_A_COMMAND, FROM_THE_SIGNATURE } origin;
    pl_generator_command generator;
    pl_drawing drawing;
    bool is_left_out;       /* by --family, which only drawn instances have */
    const char *definition; /* jobs that have the same share their solutions */
} function_job;

typedef struct {
    pl_function_workload *function;
    pl_user_solvers solutions;
    pl_instance_sets sets;
} built_function;

static const char *definition_of(const pl_section *section, const pl_words *varied) {
    const pl_words *parts[] = {pl_chosen(section, PL_OPTION_FUNCTION),
                               pl_chosen(section, PL_OPTION_SOURCE),
                               pl_chosen(section, PL_OPTION_REFERENCE),
                               pl_chosen(section, PL_OPTION_CHECK),
                               pl_chosen(section, PL_OPTION_CFLAGS),
                               pl_chosen(section, PL_OPTION_COMPILER),
                               varied};
    const char *all = "";
    for (size_t i = 0; i < PL_LENGTH(parts); i++)
        for (size_t j = 0; j < parts[i]->count; j++)
            all = pl_text("%s%zu %s\n", all, i, parts[i]->items[j].text);
    return all;
}

static bool check_bare_names(const pl_words *functions, pl_error *error) {
    for (const pl_word *word = functions->items; word < functions->items + functions->count; word++)
        for (const char *at = word->text; *at; at++)
            if (!isalnum((unsigned char)*at) && *at != '_')
                return pl_fail_at_word(error, word,
                                       "a function is given by its bare name, not as '%.80s'",
                                       word->text);
    return true;
}

static bool read_checker(const pl_section *section, const pl_job *job, pl_checker *checker,
                         pl_error *error) {
    static const char *const shell[] = {"/bin/sh", "-c", NULL};
    const pl_words *check = pl_chosen(section, PL_OPTION_CHECK);
    *checker = (pl_checker){PL_CHECK_EXACT, .shell = shell,
                            .timeout_seconds = job->limits.timeout_seconds};
    if (check->count == 0) return true;
    checker->folder = pl_word_folder(check->items);
    return pl_parse_check(check->items->text, PL_ANSWERS_ARE_VALUES, checker, error) ||
           pl_fail_word(error, check->items);
}

/* What is drawn depends on which arguments are set, so jobs that differ there share nothing. */
static void read_drawing(const pl_section *section, pl_job *job, function_job *f) {
    f->origin = FROM_THE_SIGNATURE;
    f->drawing = (pl_drawing){
        pl_choice_of(section, PL_OPTION_FAMILY), pl_all_assignments(section, PL_OPTION_SET),
        *pl_words_in(section, PL_OWN, PL_OPTION_SET), pl_is_own(section, PL_OPTION_FAMILY)};
    job->may_use_any_key = true;
    f->definition = pl_join(f->definition, "", "drawn");
    for (size_t i = 0; i < f->drawing.assignments.count; i++) {
        const char *key = pl_text(" %s=", pl_word_key(&f->drawing.assignments.items[i]));
        if (!strstr(f->definition, key)) f->definition = pl_join(f->definition, "", key);
    }
}

static bool read_function(const pl_section *section, pl_job *job, pl_error *error) {
    static const pl_option naming_other_files[] = {PL_OPTION_GENERATE, PL_OPTION_CHECK,
                                                   PL_OPTION_INPUT};
    const pl_words *generate = pl_chosen(section, PL_OPTION_GENERATE);
    function_job *f = pl_keep_zeros(1, sizeof *f);
    job->own = f;
    f->functions = *pl_chosen(section, PL_OPTION_FUNCTION);
    f->reference = *pl_chosen(section, PL_OPTION_REFERENCE);
    f->sources = pl_read_sources(section);
    f->definition = definition_of(section, &f->sources.varied);
    f->sources.others = "";
    for (size_t i = 0; i < PL_LENGTH(naming_other_files); i++) {
        const char *text = pl_chosen_text(section, naming_other_files[i]);
        if (text) f->sources.others = pl_join(f->sources.others, " ", text);
    }
    if (!read_checker(section, job, &f->checker, error) ||
        !check_bare_names(&f->functions, error) ||
        !pl_read_selection(section, &f->selection, error))
        return false;
    bool is_drawn = f->selection.inputs.count == 0 && generate->count == 0;
    f->is_left_out =
        !is_drawn && !pl_words_admit(pl_words_in(section, PL_FLAGS, PL_OPTION_FAMILY), "all");
    if (f->selection.inputs.count > 0) return true;
    if (is_drawn) {
        read_drawing(section, job, f);
        return true;
    }
    const pl_words *families = pl_words_in(section, PL_OWN, PL_OPTION_FAMILY);
    if (families->count > 0)
        return pl_fail_at_word(error, families->items,
                               "family cannot go with generate, which makes the instances itself");

    f->origin = FROM_A_COMMAND;
    /* Two sections may well make different instances of one size. */
    bool is_own = section->in_suite && pl_is_own(section, PL_OPTION_GENERATE);
    f->generator =
        (pl_generator_command){generate->items, pl_mentioned_assignments(section, PL_OPTION_SET),
                               is_own ? pl_text("section=%s", section->name) : ""};
    return true;
}

static bool check_is_whole(const function_job *f, const pl_versions *versions, pl_error *error) {
    for (size_t i = 0; i < versions->count; i++)
        if (versions->items[i].type == PL_PROGRAM || versions->items[i].type == PL_PLUGIN)
            return pl_fail(error, PL_BAD_INPUT,
                           "with --function, the sides are two solutions or two revisions");
    const pl_word *first = f->functions.items;
    if (f->sources.files.count == 0 && versions->items->type != PL_SOLUTION)
        return pl_fail_at_word(error, first, "the function %.80s needs a --source", first->text);
    return true;
}

static bool check_all_found(const function_job *f, const pl_user_solvers *solutions,
                            pl_error *error) {
    for (size_t i = 0; i < f->functions.count; i++) {
        const char *function = f->functions.items[i].text, *last = pl_last_text(&f->sources.files);
        bool found = false;
        for (size_t j = 0; j < solutions->count; j++)
            found |= strcmp(pl_bare_function(&solutions->items[j]), function) == 0;
        if (found) continue;
        for (size_t j = 0; j < solutions->count; j++)
            if (solutions->items[j].failure)
                return pl_fail(error, PL_BAD_INPUT, "no source that builds defines %s; %s",
                               function, solutions->items[j].failure);
        return pl_fail_at(error, last ? last : solutions->items[solutions->count - 1].file, 1,
                          "neither this nor another source defines %s", function);
    }
    return true;
}

static pl_reference as_reference(const pl_workload *workload, const pl_user_solver *solution,
                                 double lenience) {
    double seconds = workload->checker.timeout_seconds;
    /* A copy, since a gate's base takes its partner's name, and complaints must give its own. */
    const pl_solver *solver = pl_keep_copy(&solution->solver, sizeof *solver);
    return (pl_reference){solver, solution, seconds * lenience, fmin(HASTY_SECONDS, seconds)};
}

/* It only has to be right, so it gets no sanitizers and none of the flags that are raced. */
static bool build_reference(const function_job *f, pl_function_workload *function,
                            const pl_helpers *helpers, pl_error *error) {
    pl_sources sources = {.files = f->reference};
    if (f->sources.varied.count == 0) sources.cflags = f->sources.cflags;
    if (f->sources.compilers.count > 0)
        sources.compilers = (pl_words){f->sources.compilers.items, 1, 1};
    pl_user_solvers built = {0};
    if (!pl_add_sources(&sources, (pl_solutions_request){.function = function, .helpers = helpers},
                        &built, error))
        return false;
    pl_user_solver *reference = built.items;
    reference->solver.name = reference->name = reference->own_name = f->reference.items->text;
    function->workload.trusts_its_reference = true;
    pl_push(&function->workload.references,
            as_reference(&function->workload, reference, REFERENCE_LENIENCE));
    return true;
}

/* A reference in Python returns what the others put in their outputs, and so cannot show those. */
static void choose_teachers(const pl_function_workload *function,
                            const pl_user_solvers *solutions) {
    const pl_workload *w = &function->workload;
    pl_lesson *lesson = function->lesson;
    bool leads_in_python =
        w->references.count > 0 && w->references.items->user_solver->language->adapter;
    for (size_t i = 0; leads_in_python && i < solutions->count; i++) {
        const pl_user_solver *own = &solutions->items[i];
        if (!own->failure && pl_has_outputs(own->prototype))
            pl_push(&lesson->teachers, as_reference(w, own, 1));
    }
    for (size_t i = 0; i < w->references.count; i++)
        pl_push(&lesson->teachers, w->references.items[i]);
}

static bool build_solutions(pl_planner *planner, const function_job *f, built_function *built,
                            pl_error *error) {
    const char **names = pl_keep_zeros(f->functions.count + 1, sizeof *names);
    for (size_t i = 0; i < f->functions.count; i++) names[i] = f->functions.items[i].text;
    built->function = pl_new_function_workload(names, f->checker);
    if (!pl_build_sources(planner, &f->sources, built->function, &built->solutions, error) ||
        !check_all_found(f, &built->solutions, error))
        return false;
    pl_workload *w = &built->function->workload;
    const pl_user_solvers *solutions = &built->solutions;
    const pl_helpers *newest = solutions->items[solutions->count - 1].helpers;
    if (f->reference.count > 0 && !build_reference(f, built->function, newest, error)) return false;
    for (size_t i = 0; f->reference.count == 0 && i < solutions->count; i++)
        if (!solutions->items[i].failure)
            pl_push(&w->references, as_reference(w, &solutions->items[i], 1));
    choose_teachers(built->function, solutions);
    if (f->origin == FROM_THE_SIGNATURE &&
        !pl_choose_arguments(&f->drawing, solutions, built->function, error))
        return false;
    return pl_pair_sources(planner, &built->solutions, error);
}

static const built_function *built_alike(const pl_planner *planner, const pl_job *job) {
    const function_job *f = job->own;
    for (const pl_job *other = planner->jobs.items; other < job; other++)
        if (other->kind == job->kind && !((const function_job *)other->own)->is_left_out &&
            strcmp(((const function_job *)other->own)->definition, f->definition) == 0)
            return other->built;
    return NULL;
}

/* Where other jobs have other solvers, a word that none of them uses is found at the end. */
static bool check_names_solutions(const pl_selection *selection, const pl_user_solvers *solutions,
                                  pl_error *error) {
    pl_names built_in = {0};
    pl_use_solver_words(&selection->head_names, &built_in, solutions);
    if (selection->shares_flags)
        return pl_check_solver_words(&selection->own_names, &built_in, solutions, error);
    return pl_check_solver_words(&selection->solvers.chosen, &built_in, solutions, error) &&
           pl_check_solver_words(&selection->solvers.narrowing, &built_in, solutions, error) &&
           pl_check_solver_words(&selection->baseline, &built_in, solutions, error);
}

static bool add_sets(pl_planner *planner, const function_job *f, built_function *built,
                     pl_error *error) {
    const pl_function_workload *function = built->function;
    if (f->origin == FROM_THE_SIGNATURE)
        return pl_add_drawn(planner, &f->drawing, &f->selection, function, &built->sets, error);
    if (f->origin == FROM_A_COMMAND)
        return pl_add_generated(planner, &f->generator, &f->selection, function, &built->sets,
                                error);
    return pl_read_function_files(planner, &f->selection.inputs, function, &built->sets, error);
}

static bool takes_only_bytes(const pl_user_solvers *solutions) {
    size_t lists = 0, of_bytes = 0;
    for (size_t i = 0; i < solutions->count && lists == 0; i++) {
        const pl_prototype *p = solutions->items[i].prototype;
        if (!p) continue;
        pl_passings usual = pl_usual_passings(p);
        for (size_t slot = 1; slot <= p->declared.count; slot++) {
            unsigned type = p->types[slot];
            if (usual.slots[slot].what != PL_A_VALUE || pl_nesting_of(type) == 0) continue;
            lists++;
            of_bytes += pl_depth_of(type) == 1 && pl_bytes_of(type) == 1 &&
                        pl_kind_of(type) != PL_TRUTH_KIND;
        }
    }
    return lists > 0 && of_bytes == lists;
}

/* A string's size counts its characters, which may each take several bytes. */
static size_t longest_in_bytes(const char *arguments, size_t size) {
    PL_FOR_EACH_ITEM(argument, arguments) {
        size_t bytes = 0;
        for (const char *at = argument + 1; *argument == '"' && *at != '"'; bytes++)
            pl_json_unescape(&at);
        if (bytes > size) size = bytes;
    }
    return size;
}

/* Of instances that were not drawn, the longest argument counts. */
static bool note_throughput(pl_instances *in, const pl_user_solvers *solutions, pl_error *error) {
    bool of_bytes = takes_only_bytes(solutions);
    in->rate = of_bytes ? "bytes_per_second" : "items_per_second";
    bool ok = true;
    for (size_t i = 0; ok && in->origin != PL_FROM_A_SIGNATURE && i < in->count; i++) {
        size_t size = in->pool.items.items[i].size;
        pl_instance instance = {0};
        ok = !of_bytes || pl_pool_fetch(&in->pool, i, &instance, error);
        if (ok && of_bytes) size = longest_in_bytes(instance.data, size);
        free(instance.data);
        in->items += (double)size / in->count;
    }
    return ok;
}

static bool build_function(pl_planner *planner, pl_job *job, pl_error *error) {
    const function_job *f = job->own;
    const built_function *alike = built_alike(planner, job);
    built_function *built = job->built = pl_keep_zeros(1, sizeof *built);
    if (f->is_left_out) return true;
    if (!check_is_whole(f, &planner->plan->versions, error)) return false;
    if (alike) {
        built->function = alike->function;
        built->solutions = alike->solutions;
    } else if (!build_solutions(planner, f, built, error)) {
        return false;
    }
    if (!check_names_solutions(&f->selection, &built->solutions, error)) return false;
    if (!add_sets(planner, f, built, error)) return false;
    for (size_t i = 0; i < built->sets.count; i++) {
        if (!note_throughput(built->sets.items[i], &built->solutions, error)) return false;
        pl_push(&built->function->lesson->sets, built->sets.items[i]);
    }
    return true;
}

static bool list_function(pl_planner *planner, const pl_job *job, const pl_version *version,
                          pl_error *error) {
    const function_job *f = job->own;
    const built_function *built = job->built;
    if (f->is_left_out) return true;
    pl_solver_supply supply = {built->function->workload.solvers, &built->solutions};
    for (size_t i = 0; i < built->sets.count; i++) {
        pl_instances *in = built->sets.items[i];
        pl_chosen_solvers chosen = pl_choose_solvers(planner, &f->selection, in, supply, version);
        if (!pl_list_solvers(planner, job, &f->selection, in, &chosen, version, error))
            return false;
    }
    return true;
}

#define KEYS                                                                                       \
    (PL_SELECTION_KEYS | PL_SOURCE_KEYS | PL_TAKES(FUNCTION) | PL_TAKES(GENERATE) |                \
     PL_TAKES(FAMILY) | PL_TAKES(REFERENCE) | PL_TAKES(CHECK))

const pl_job_kind pl_function_kind = {
    .name = "function",
    .flags = KEYS | PL_TAKES(ALLOCATOR),
    .keys = KEYS,
    .timeout_seconds = PL_SOLVE_TIMEOUT_SECONDS,
    .read = read_function,
    .build = build_function,
    .list = list_function,
};
