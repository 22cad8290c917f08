#include <inttypes.h>

#include "bench/engines/engine.h"
#include "bench/plan/planner.h"
#include "bench/plan/solvers.h"
#include "bench/plan/suite.h"
#include "bench/workloads/puzzle.h"

bool pl_planner_wants(const pl_planner *planner, const pl_generator *generator) {
    if (planner->problem) return false;
    const char *name = generator->puzzle->name;
    const pl_user_solvers *user_solvers = planner->selection.user_solvers;
    /* With user solvers, the puzzles are theirs unless the flags name some. */
    bool of_a_user_solver = !pl_any_solves_a_puzzle(user_solvers) ||
                            planner->selection.layers[PL_FLAGS]->of[PL_OPTION_PUZZLE].count > 0;
    for (size_t i = 0; i < user_solvers->count; i++)
        of_a_user_solver |= user_solvers->items[i].workload->generator == generator;
    return of_a_user_solver &&
           pl_words_admit(pl_chosen(&planner->selection, PL_OPTION_PUZZLE), name) &&
           pl_words_admit(pl_narrowing(&planner->selection, PL_OPTION_PUZZLE), name);
}

bool pl_planner_read_count_and_seed(const pl_planner *planner, uint64_t *count, uint64_t *seed) {
    const pl_selection *selection = &planner->selection;
    return pl_words_whole(pl_chosen(selection, PL_OPTION_COUNT), PL_OPTION_COUNT, 1,
                          PL_MOST_INSTANCES, count, planner->error) &&
           pl_words_whole(pl_chosen(selection, PL_OPTION_SEED), PL_OPTION_SEED, 0, UINT64_MAX, seed,
                          planner->error);
}

/* Whether the words take in the size, marking those that do if `use` is set. */
static bool admits_size(const pl_words *sizes, const pl_instances *in, bool use) {
    bool admitted = sizes->count == 0;
    for (size_t i = 0; i < sizes->count; i++) {
        if (pl_word_size(&sizes->items[i], in->pool.workload->generator
                                               ? in->pool.workload->generator->puzzle
                                               : &(pl_puzzle){0}) != in->recipe.size)
            continue;
        sizes->items[i].used |= use;
        admitted = true;
    }
    return admitted;
}

static void use_flags(const pl_settings *flags, const pl_instances *in) {
    pl_words_use(&flags->of[PL_OPTION_PUZZLE], in->pool.workload->name);
    pl_words_use(&flags->of[PL_OPTION_FAMILY], in->family);
    admits_size(&flags->of[PL_OPTION_SIZE], in, true);
}

/* Rows are told apart by these columns, so two selections of the same instances share a case. */
static const char *key_of(const pl_instances *in) {
    return pl_text("%s %s %u %" PRIu64 " %s", in->pool.workload->name, in->family, in->recipe.size,
                   in->recipe.seed, in->parameters);
}

static pl_case *twin_of(const pl_plan *plan, const pl_instances *in) {
    const json_t *place = json_object_get(plan->places, key_of(in));
    return place && plan->cases.items ? &plan->cases.items[json_integer_value(place)] : NULL;
}

/* Takes the case's variants and its pool. */
static bool append_case(pl_plan *plan, pl_case *c, pl_error *error) {
    pl_instances *in = pl_keep_zeros(1, sizeof *in);
    if (!pl_reserve(&plan->cases, 1, error) || !pl_reserve(&plan->pools, 1, error)) return false;
    *in = *c->instances;
    c->instances->pool = (pl_pool){0};
    c->instances = in;
    plan->pools.items[plan->pools.count++] = &in->pool;
    c->title = pl_instances_title(in);
    c->puzzle = in->pool.workload->name;
    c->family = in->family;
    c->size = pl_text("%u", in->recipe.size);
    c->params = in->parameters;
    c->seed = pl_instances_are_drawn(in) || in->origin == PL_AWKWARD
                  ? pl_text("%" PRIu64, in->recipe.seed)
                  : "";
    if (!plan->places) plan->places = json_object();
    json_t *place = json_integer((json_int_t)plan->cases.count);
    plan->cases.items[plan->cases.count++] = *c;
    c->variants.items = NULL;
    return json_object_set_new_nocheck(plan->places, key_of(in), place) == 0 ||
           pl_fail_memory(error);
}

static bool add(pl_planner *planner, pl_case *c) {
    const pl_selection *selection = &planner->selection;
    const pl_instances *in = c->instances;
    if (!pl_words_admit(pl_narrowing(selection, PL_OPTION_FAMILY), in->family) ||
        !admits_size(pl_narrowing(selection, PL_OPTION_SIZE), in, false))
        return true;
    pl_case *twin = twin_of(planner->plan, in), *target = twin ? twin : c;
    if (twin && twin->instances->pool.workload != in->pool.workload)
        return pl_fail(planner->error, PL_BAD_INPUT,
                       "%s is selected twice, with different sources or checks", twin->title);
    if (twin && twin->instances->count != in->count) {
        pl_error_set(planner->error, PL_BAD_INPUT,
                     "%s is selected with two counts, %u and %u; give one of them another seed",
                     twin->title, twin->instances->count, in->count);
        const pl_words *count = pl_chosen(selection, PL_OPTION_COUNT);
        return count->count > 0 && pl_fail_word(planner->error, count->items);
    }
    if (!pl_read_case_options(pl_chosen(selection, PL_OPTION_BUDGET),
                              pl_chosen(selection, PL_OPTION_THRESHOLD), target, planner->error) ||
        !pl_enter_solvers(target, selection, planner->purpose == PL_FOR_CHECKING, planner->error))
        return false;
    if (target->variants.count == 0) return true;
    target->isa_was_named |= pl_chosen(selection, PL_OPTION_ISA)->count > 0;
    use_flags(selection->layers[PL_FLAGS], in);
    return twin || append_case(planner->plan, c, planner->error);
}

bool pl_planner_add(pl_planner *planner, pl_instances *in) {
    pl_case c = {.engine = &pl_worker_engine, .instances = in};
    bool ok = add(planner, &c);
    free(c.variants.items);
    pl_pool_free(&in->pool);
    return ok;
}

static bool plan_inputs(pl_planner *planner, const pl_words *inputs) {
    static const pl_option for_families[] = {PL_OPTION_SUITE, PL_OPTION_GENERATE, PL_OPTION_FAMILY,
                                             PL_OPTION_SIZE,  PL_OPTION_SET,      PL_OPTION_COUNT};
    const pl_settings *beside =
        planner->selection.layers[inputs->items->file ? PL_SECTION : PL_FLAGS];
    for (size_t i = 0; beside && i < PL_LENGTH(for_families); i++) {
        const pl_words *words = &beside->of[for_families[i]];
        if (words->count == 0) continue;
        pl_error_set(planner->error, PL_BAD_INPUT,
                     "%s cannot go with input, which gives the instances itself",
                     pl_options[for_families[i]].name);
        return pl_fail_word(planner->error, words->items);
    }
    for (size_t i = 0; i < inputs->count; i++)
        if (!pl_plan_file(planner, inputs->items[i].text, pl_builtin_instances(&inputs->items[i])))
            return pl_fail_word(planner->error, &inputs->items[i]);
    return true;
}

static bool plan_selection(pl_planner *planner) {
    if (!pl_find_problem(planner) || !pl_selection_check(&planner->selection, planner->error))
        return false;
    const pl_words *puzzles = pl_narrowing(&planner->selection, PL_OPTION_PUZZLE);
    if (planner->problem && !pl_words_admit(puzzles, planner->problem->workload.name)) return true;
    const pl_words *inputs = pl_chosen(&planner->selection, PL_OPTION_INPUT);
    if (inputs->count > 0) return plan_inputs(planner, inputs);
    if (planner->problem) return pl_plan_generated(planner);
    for (const pl_generator *const *each = pl_catalogue; *each; each++)
        if (pl_planner_wants(planner, *each) && !pl_plan_families(planner, *each)) return false;
    return true;
}

/* A word that ends up in no case is a mistake, which must not pass for a clean run. */
static bool check_used(const pl_settings *settings, pl_option option, pl_error *error) {
    for (size_t i = 0; i < settings->of[option].count; i++) {
        const pl_word *word = &settings->of[option].items[i];
        if (word->used) continue;
        pl_error_set(error, PL_BAD_INPUT, "%s%s %.80s matches nothing in this selection",
                     word->file ? "" : "--", pl_options[option].name, word->text);
        return pl_fail_word(error, word);
    }
    return true;
}

static bool check_all_used(pl_plan *plan, const pl_settings *flags, pl_error *error) {
    static const pl_option selecting[] = {PL_OPTION_SOLVER, PL_OPTION_FAMILY, PL_OPTION_SIZE,
                                          PL_OPTION_SET, PL_OPTION_BASELINE};
    for (size_t i = 0; i < PL_LENGTH(selecting); i++)
        if (!check_used(flags, selecting[i], error)) return false;
    /* One solver list may well suit only some of the puzzles named. */
    if (!check_used(flags, PL_OPTION_PUZZLE, error))
        return plan->cases.count > 0 && pl_append(&plan->omissions, *error, error);
    return plan->cases.count > 0 || pl_fail(error, PL_BAD_INPUT, "the selection matches nothing");
}

/* Plans a section as if it were the flags, to find its mistakes however the real flags narrow it.
 */
static bool check_section(const pl_planner *planner, pl_settings *section) {
    if (pl_chosen(&planner->selection, PL_OPTION_FUNCTION)->count > 0) return true;
    pl_plan trial = {0};
    pl_planner alone = *planner;
    alone.plan = &trial;
    alone.selection.user_solvers = &(pl_user_solvers){0};
    alone.selection.layers[PL_FLAGS] = section;
    alone.selection.layers[PL_SECTION] = NULL;
    bool ok = plan_selection(&alone) && check_all_used(&trial, section, planner->error);
    pl_plan_free(&trial);
    return ok;
}

static bool plan_suite(pl_planner *planner, pl_suite *suite) {
    bool ok = true;
    planner->selection.layers[PL_SHARED] = &suite->shared;
    for (size_t i = 0; ok && i < suite->sections.count; i++) {
        pl_settings *section = planner->selection.layers[PL_SECTION] =
            &suite->sections.items[i].settings;
        planner->section = suite->sections.items[i].name;
        ok = check_section(planner, section) && plan_selection(planner);
    }
    planner->selection.layers[PL_SECTION] = planner->selection.layers[PL_SHARED] = NULL;
    return ok && check_used(&suite->shared, PL_OPTION_SET, planner->error) &&
           check_used(&suite->shared, PL_OPTION_BASELINE, planner->error);
}

static bool is_entered(const pl_plan *plan, const char *file) {
    for (const pl_case *c = plan->cases.items; c < plan->cases.items + plan->cases.count; c++)
        for (size_t i = 0; i < c->variants.count; i++)
            if (c->variants.items[i].user_solver && c->variants.items[i].user_solver->file == file)
                return true;
    return false;
}

static bool check_user_solvers_used(pl_plan *plan, const pl_settings *flags, pl_error *error) {
    for (size_t i = 0; i < plan->user_solvers.count; i++) {
        const pl_user_solver *user_solver = &plan->user_solvers.items[i];
        if (is_entered(plan, user_solver->file) || !user_solver->workload->generator ||
            !user_solver->was_named)
            continue;
        if (pl_words_admit(&flags->of[PL_OPTION_SOLVER], user_solver->name))
            return pl_fail(error, PL_BAD_INPUT, "%s solves %s, which is not in this selection",
                           user_solver->file, user_solver->workload->name);
        pl_error_set(error, PL_BAD_INPUT, "%s, since --solver does not name it", user_solver->name);
        if (!pl_append(&plan->omissions, *error, error)) return false;
    }
    return true;
}

/* All of them before any case, which points at them. */
static bool gather_solvers(pl_planner planner, pl_settings *flags) {
    pl_plan *plan = planner.plan;
    if (!pl_selects_problems(flags))
        return pl_find_problem(&planner) &&
               pl_user_solvers_gather(&plan->user_solvers, flags,
                                      planner.purpose == PL_FOR_CHECKING, planner.error);
    size_t suites = flags->of[PL_OPTION_SUITE].count;
    for (pl_suite *suite = suites ? flags->suites->all.items : NULL;
         suite && suite < flags->suites->all.items + suites; suite++) {
        planner.selection.layers[PL_SHARED] = &suite->shared;
        for (size_t i = 0; i < suite->sections.count; i++) {
            planner.selection.layers[PL_SECTION] = &suite->sections.items[i].settings;
            if (!pl_find_problem(&planner)) return false;
        }
    }
    return suites > 0 || pl_find_problem(&planner);
}

bool pl_plan_build(pl_plan *plan, pl_settings *flags, pl_purpose purpose, pl_error *error) {
    pl_planner planner = {
        plan, purpose, {{[PL_FLAGS] = flags}, &plan->user_solvers}, .error = error};
    if (pl_selects_programs(flags))
        return pl_fail(
            error, PL_BAD_INPUT,
            "a suite of commands or programs is for bench, gate, profile and history bisect");
    if (!gather_solvers(planner, flags)) return false;
    pl_choose_references(plan);
    size_t suites = flags->of[PL_OPTION_SUITE].count;
    if (suites == 0 && !plan_selection(&planner)) return false;
    for (size_t i = 0; i < suites; i++)
        if (!plan_suite(&planner, &flags->suites->all.items[i])) return false;
    return check_all_used(plan, flags, error) && check_user_solvers_used(plan, flags, error);
}

void pl_plan_free(pl_plan *plan) {
    for (size_t i = 0; i < plan->pools.count; i++) pl_pool_free(plan->pools.items[i]);
    for (size_t i = 0; i < plan->cases.count; i++) free(plan->cases.items[i].variants.items);
    free(plan->pools.items);
    pl_settings_free(&plan->own_flags);
    pl_scratch_close(&plan->input);
    free(plan->cases.items);
    json_decref(plan->places);
    free(plan->omissions.items);
    free(plan->problems.items);
    free(plan->user_solvers.items);
    free(plan->revisions.items);
    free(plan->sections.items);
    pl_build_cache_close(&plan->builds);
}
