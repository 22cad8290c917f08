/* A user's own problem: what the selection says of it, and its solutions. */
#include "bench/plan/planner.h"
#include "bench/workloads/puzzle.h"

#include <ctype.h>
#include <math.h>
#include <xxhash.h>

#include "bench/engines/worker/answers.h"
#include "bench/plan/suite.h"
#include "bench/system/shell.h"
#include "bench/system/text.h"

static const pl_option DEFINING[] = {PL_OPTION_FUNCTION, PL_OPTION_SOURCE, PL_OPTION_REFERENCE,
                                     PL_OPTION_CHECK,    PL_OPTION_CFLAGS, PL_OPTION_VARY};

typedef struct {
    pl_function_workload *own;
    double timeout_seconds;
    uint64_t key; /* a hash of the words that define it */
    pl_user_solver reference;
} planned_problem;

const char *pl_folder_for(const pl_words *command) {
    const char *file = command->count ? command->items->file : NULL,
               *slash = file ? strrchr(file, '/') : NULL;
    return slash ? pl_text("%.*s", (int)(slash + 1 - file), file) : NULL;
}

static bool refuse_any(const pl_planner *planner, const pl_option *options, size_t count,
                       const char *why) {
    const pl_selection *selection = &planner->selection;
    for (size_t i = 0; i < count; i++) {
        const pl_words *words = pl_chosen(selection, options[i]);
        /* A flag may be meant for another section. */
        if (words->count == 0 || (!words->items->file && selection->layers[PL_SECTION] &&
                                  pl_selects_problems(selection->layers[PL_FLAGS])))
            continue;
        pl_error_set(planner->error, PL_BAD_INPUT, "%s%s %s", words->items->file ? "" : "--",
                     pl_options[options[i]].name, why);
        return pl_fail_word(planner->error, words->items);
    }
    return true;
}

static bool check_is_a_puzzle(const pl_planner *planner) {
    static const pl_option of_problems[] = {PL_OPTION_GENERATE, PL_OPTION_REFERENCE,
                                            PL_OPTION_CHECK},
                           of_sources[] = {PL_OPTION_SOURCE, PL_OPTION_CFLAGS, PL_OPTION_VARY};
    pl_planner of_suite = *planner;
    of_suite.selection.layers[PL_FLAGS] = &(pl_settings){0};
    return refuse_any(planner, of_problems, PL_LENGTH(of_problems),
                      "is for your own problem, which --function names") &&
           refuse_any(&of_suite, of_sources, PL_LENGTH(of_sources),
                      "needs a function in its section");
}

static bool check_is_whole(const pl_planner *planner, const pl_words *functions) {
    static const pl_option of_puzzles[] = {PL_OPTION_PUZZLE, PL_OPTION_FAMILY, PL_OPTION_PLUGIN};
    const pl_selection *selection = &planner->selection;
    for (size_t i = 0; i < functions->count; i++) {
        const char *at = functions->items[i].text;
        while (isalnum((unsigned char)*at) || *at == '_') at++;
        if (!*at) continue;
        pl_error_set(planner->error, PL_BAD_INPUT,
                     "a function is given by its bare name, not as '%.80s'",
                     functions->items[i].text);
        return pl_fail_word(planner->error, functions->items);
    }
    const char *lacking = pl_chosen(selection, PL_OPTION_SOURCE)->count == 0 ? "a --source"
                          : pl_chosen(selection, PL_OPTION_INPUT)->count +
                                      pl_chosen(selection, PL_OPTION_GENERATE)->count ==
                                  0
                              ? "instances, from --input or --generate"
                              : NULL;
    if (!lacking)
        return refuse_any(planner, of_puzzles, PL_LENGTH(of_puzzles),
                          "is for the lab's puzzles, and cannot go with a function");
    pl_error_set(planner->error, PL_BAD_INPUT, "the function %.80s needs %s",
                 functions->items->text, lacking);
    return pl_fail_word(planner->error, functions->items);
}

/* It only has to be right, so it gets no sanitizers and none of the flags that are raced. */
static bool build_reference(const pl_planner *planner, planned_problem *p) {
    const pl_words *file = pl_chosen(&planner->selection, PL_OPTION_REFERENCE),
                   *varied = pl_chosen(&planner->selection, PL_OPTION_VARY), none = {0};
    if (file->count == 0) return true;
    pl_user_solvers built = {0};
    pl_solutions_request request = {
        file, varied->count ? &none : pl_chosen(&planner->selection, PL_OPTION_CFLAGS), &none,
        .function = p->own};
    bool ok = pl_add_solutions(&built, &request, planner->error) && built.items;
    if (ok) {
        p->reference = *built.items;
        p->reference.solver.name = p->reference.name = p->reference.own_name = file->items->text;
        p->own->workload.trusts_its_reference = true;
    }
    free(built.items);
    return ok;
}

static bool check_all_found(const pl_planner *planner, const pl_function_workload *problem) {
    const pl_user_solvers *solvers = &planner->plan->user_solvers;
    for (const char *const *function = problem->problem.functions; *function; function++) {
        bool found = false;
        for (const pl_user_solver *s = solvers->items; s < solvers->items + solvers->count; s++) {
            const char *dot = strrchr(s->function, '.');
            found |= s->workload == &problem->workload &&
                     strcmp(dot ? dot + 1 : s->function, *function) == 0;
        }
        if (!found)
            return pl_fail_at(planner->error,
                              pl_last_text(pl_chosen(&planner->selection, PL_OPTION_SOURCE)),
                              (size_t)1, "neither this nor another source defines %s", *function);
    }
    return true;
}

static bool build_solutions(const pl_planner *planner, planned_problem *p) {
    static const pl_option naming_others[] = {PL_OPTION_GENERATE, PL_OPTION_CHECK, PL_OPTION_INPUT};
    const pl_selection *selection = &planner->selection;
    pl_plan *plan = planner->plan;
    pl_solutions_request request = {pl_chosen(selection, PL_OPTION_SOURCE),
                                    pl_chosen(selection, PL_OPTION_CFLAGS),
                                    pl_chosen(selection, PL_OPTION_VARY),
                                    p->own,
                                    "",
                                    .sanitize = planner->purpose == PL_FOR_CHECKING};
    for (size_t i = 0; i < PL_LENGTH(naming_others); i++) {
        const char *text = pl_last_text(pl_chosen(selection, naming_others[i]));
        if (text) request.others = pl_join(request.others, " ", text);
    }
    for (size_t i = 0; plan->revisions.count > 1 && i < request.sources->count; i++)
        if (!pl_check_stays_in_checkout(request.sources->items[i].text, &plan->revisions,
                                        planner->error))
            return false;
    do {
        pl_build_result checkout = {0};
        if (plan->revisions.count > 0 &&
            !(pl_build_revision(&plan->builds, &plan->revisions.items[request.revision],
                                (pl_build_request){"true", &(pl_words){0}, .quiet = true},
                                &checkout, planner->error) &&
              pl_check_built(&checkout, planner->error)))
            return false;
        request.folder = checkout.folder;
        if (!pl_add_solutions(&plan->user_solvers, &request, planner->error)) return false;
    } while (++request.revision < plan->revisions.count);
    pl_settle_names(&plan->user_solvers);
    return check_all_found(planner, p->own);
}

static bool add_problem(pl_planner *planner, const pl_words *functions, uint64_t key) {
    pl_plan *plan = planner->plan;
    const pl_words *check = pl_chosen(&planner->selection, PL_OPTION_CHECK);
    planned_problem *p = pl_keep_zeros(1, sizeof *p);
    const char **names = pl_keep_zeros(functions->count + 1, sizeof *names);
    for (size_t i = 0; i < functions->count; i++) names[i] = functions->items[i].text;
    *p = (planned_problem){
        pl_new_function_workload(names, (pl_checker){PL_CHECK_EXACT,
                                                     .shell = pl_split_words("/bin/sh -c", NULL),
                                                     .folder = pl_folder_for(check)}),
        PL_SOLVE_TIMEOUT_SECONDS, .key = key};
    planner->problem = p->own;
    if (check->count && !pl_parse_check(check->items->text, PL_ANSWERS_ARE_VALUES,
                                        &p->own->workload.checker, planner->error))
        return pl_fail_word(planner->error, check->items);
    return pl_words_real(pl_chosen(&planner->selection, PL_OPTION_TIMEOUT), PL_OPTION_TIMEOUT, 1e-9,
                         1e6, &p->timeout_seconds, planner->error) &&
           pl_append(&plan->problems, (void *)p, planner->error) && build_solutions(planner, p) &&
           build_reference(planner, p);
}

bool pl_find_problem(pl_planner *planner) {
    const pl_words *functions = pl_chosen(&planner->selection, PL_OPTION_FUNCTION);
    pl_plan *plan = planner->plan;
    planner->problem = NULL;
    if (functions->count == 0) return check_is_a_puzzle(planner);
    if (!check_is_whole(planner, functions)) return false;
    uint64_t key = 0;
    for (size_t i = 0; i < PL_LENGTH(DEFINING); i++) {
        const pl_words *words = pl_chosen(&planner->selection, DEFINING[i]);
        for (size_t j = 0; j < words->count; j++)
            key = XXH3_64bits_withSeed(words->items[j].text, strlen(words->items[j].text), key + i);
    }
    for (size_t i = 0; i < plan->problems.count; i++) {
        const planned_problem *p = plan->problems.items[i];
        if (p->key == key) planner->problem = p->own;
    }
    return planner->problem || add_problem(planner, functions, key);
}

void pl_choose_references(pl_plan *plan) {
    for (size_t i = 0; i < plan->problems.count; i++) {
        planned_problem *p = plan->problems.items[i];
        pl_workload *w = &p->own->workload;
        double seconds = w->checker.timeout_seconds = p->timeout_seconds;
        if (w->trusts_its_reference)
            pl_push(&w->references, ((pl_reference){&p->reference.solver, &p->reference,
                                                    10 * seconds, fmin(1, seconds)}));
        for (size_t j = 0; !w->trusts_its_reference && j < plan->user_solvers.count; j++) {
            const pl_user_solver *s = &plan->user_solvers.items[j];
            if (s->workload == w && !s->failure)
                pl_push(&w->references, ((pl_reference){&s->solver, s, seconds, fmin(1, seconds)}));
        }
    }
}
