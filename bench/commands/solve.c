#include <unistd.h>

#include "bench/commands/setup.h"
#include "bench/engines/worker/check.h"
#include "bench/engines/worker/lesson.h"
#include "bench/engines/worker/reference.h"
#include "bench/engines/worker/subject.h"
#include "bench/engines/worker/workspace.h"
#include "bench/jobs/solvers.h"
#include "bench/jobs/sources.h"
#include "bench/system/remark.h"
#include "bench/workloads/puzzle.h"

typedef struct {
    const pl_generator *puzzle; /* NULL for any */
    const char *solver;         /* NULL for auto */
    pl_isa isa;
    bool show_path;
    pl_workspace workspace;
    pl_user_solvers user_solvers;
    pl_limits limits;
} solving;

static const pl_solver *solver_for(const solving *s, const pl_given *given, pl_error *error) {
    const pl_puzzle *puzzle = given->generator->puzzle;
    const pl_solver *found =
        s->solver ? pl_solver_named(puzzle, s->solver) : pl_solver_in_role(puzzle, PL_AUTO);
    if (found) return found;
    pl_names valid = {0};
    for (const pl_solver *solver = puzzle->solvers; solver->name; solver++)
        pl_names_add(&valid, solver->name);
    pl_error_unknown(error, "solver", s->solver, &valid);
    pl_error_prefix(error, "%s:%zu: for %s, ", given->file, given->line, puzzle->name);
    return NULL;
}

/* Only the reference finds paths, so the solver's answer must be the length of the reference's. */
static bool print_with_path(const pl_given *given, const pl_solver *solver, int32_t answer,
                            pl_error *error) {
    const pl_puzzle *puzzle = given->generator->puzzle;
    pl_path path = {0};
    int32_t right = puzzle->path(given->instance.data, &path);
    if (right == answer) {
        printf("%d%s", answer, path.length ? "\t" : "");
        pl_print_path(puzzle, given->instance.data, &path, stdout);
        putchar('\n');
    }
    free(path.states);
    if (right == PL_OUT_OF_MEMORY) return pl_fail_memory(error);
    return right == answer || pl_fail(error, PL_VERDICT_AGAINST, "%s:%zu: %s answered %d, not %d",
                                      given->file, given->line, solver->name, answer, right);
}

static bool solve_here(solving *s, const pl_given *given, const pl_solver *solver,
                       pl_status *status, int32_t *answer, pl_error *error) {
    pl_subject subject = pl_subject_built_in(given->generator->puzzle, solver, s->isa);
    size_t bytes = subject.kernel.workspace_bytes(given->instance.data);
    if (bytes == PL_DECLINED) {
        status->code = PL_SKIPPED;
        return true;
    }
    if (!pl_workspace_reserve(&s->workspace, bytes, error)) return false;
    const void *prepared = pl_subject_prepare(&subject, given->instance.data);
    *answer = subject.kernel.solve(prepared, s->workspace.pages, NULL);
    pl_subject_release(&subject, prepared, 0);
    return *answer != PL_OUT_OF_MEMORY || pl_fail_memory(error);
}

/* A user solver may print, crash or hang. */
static bool solve_in_worker(const solving *s, const pl_given *given,
                            const pl_user_solver *user_solver, pl_status *status, int32_t *answer,
                            pl_error *error) {
    const char *skip_reason = user_solver->workload->generator == given->generator
                                  ? pl_skip_reason(user_solver, given->instance.data, false)
                                  : "it solves another puzzle";
    if (skip_reason) {
        pl_remark("puzzlelab: %s:%zu: %s is skipped: %s", given->file, given->line,
                  user_solver->name, skip_reason);
        status->code = PL_SKIPPED;
        return true;
    }
    pl_variant variant = {.solver = &user_solver->solver, .user_solver = user_solver};
    pl_pool pool = {.workload = user_solver->workload};
    char *text = NULL;
    bool ok = pl_pool_add(&pool, given, error) && pl_pool_publish(&pool, error) &&
              pl_collect_answers(&pool, &variant, s->limits, &text, status, error);
    if (text && !pl_answer_as_number(text, answer))
        pl_status_set(status, PL_WRONG, 0, "answered %s, which is no whole number",
                      pl_excerpt_of(text, NULL));
    free(text);
    pl_pool_free(&pool);
    return ok && (!pl_counts_against(status->code) ||
                  pl_fail(error, PL_VERDICT_AGAINST, "%s:%zu: %s: %s: %s", given->file, given->line,
                          user_solver->name, pl_status_name(status->code), status->cause));
}

/* The first that --solver allows, preferring one of this puzzle. NULL if a built-in solver is
 * meant. */
static const pl_user_solver *user_solver_for(const solving *s, const pl_given *given) {
    const pl_user_solver *found = NULL;
    for (size_t i = s->user_solvers.count; i-- > 0;) {
        const pl_user_solver *user_solver = &s->user_solvers.items[i];
        if ((!s->solver || pl_is_called(user_solver, s->solver)) &&
            (!found || user_solver->workload->generator == given->generator))
            found = user_solver;
    }
    return found;
}

static bool solve_given(void *context, const pl_given *given, pl_error *error) {
    solving *s = context;
    if (s->puzzle && given->generator != s->puzzle)
        return pl_fail_at(error, given->file, given->line,
                          "this is a %s instance, but --puzzle says %s",
                          given->generator->puzzle->name, s->puzzle->puzzle->name);
    const pl_user_solver *user_solver = user_solver_for(s, given);
    const pl_solver *solver = user_solver ? &user_solver->solver : solver_for(s, given, error);
    if (!solver) return false;
    if (given->note)
        pl_remark("puzzlelab: %s:%zu: note: %s", given->file, given->line, given->note);

    pl_status status = {0};
    int32_t answer = 0;
    if (!(user_solver ? solve_in_worker(s, given, user_solver, &status, &answer, error)
                      : solve_here(s, given, solver, &status, &answer, error)))
        return false;
    if (status.code == PL_SKIPPED)
        puts("skipped");
    else if (s->show_path)
        return print_with_path(given, solver, answer, error);
    else
        printf("%d\n", answer);
    return true;
}

/* Several for one puzzle would leave it open whose answer is printed. */
static bool check_one_user_solver_each(const solving *s, pl_error *error) {
    for (size_t i = 0; !s->solver && i < s->user_solvers.count; i++)
        for (size_t other = 0; other < i; other++)
            if (s->user_solvers.items[i].workload == s->user_solvers.items[other].workload)
                return pl_fail(error, PL_BAD_INPUT,
                               "%s and %s solve the same puzzle; choose one with --solver",
                               s->user_solvers.items[other].name, s->user_solvers.items[i].name);
    return true;
}

static bool read_options(pl_invocation *call, solving *s, pl_error *error) {
    const pl_words *flags = call->flags.of;
    for (pl_option option = 0; option < PL_OPTIONS; option++)
        if (flags[option].count > 1 && pl_options[option].form == PL_COMMA_LIST)
            return pl_fail(error, PL_BAD_INPUT, "solve takes one --%s, not a list",
                           pl_options[option].name);
    const char *puzzle = pl_last_text(&flags[PL_OPTION_PUZZLE]),
               *isa = pl_last_text(&flags[PL_OPTION_ISA]);
    *s = (solving){.solver = pl_last_text(&flags[PL_OPTION_SOLVER]),
                   .isa = pl_isa_best(),
                   .show_path = flags[PL_OPTION_PATH].count > 0};
    s->limits = pl_usual_limits();
    if (!pl_read_limits(&call->flags, &s->limits, error) ||
        (isa && !pl_isa_named(isa, &s->isa, error)))
        return false;
    if (puzzle) s->puzzle = pl_generator_named(puzzle, error);
    if (puzzle && !s->puzzle) return false;

    pl_sources sources = {flags[PL_OPTION_SOURCE], flags[PL_OPTION_CFLAGS],
                          flags[PL_OPTION_COMPILER], .plugins = flags[PL_OPTION_PLUGIN]};
    if (!pl_add_sources(&sources, (pl_solutions_request){.version = PL_EVERY_VERSION},
                        &s->user_solvers, error))
        return false;
    pl_settle_names(&s->user_solvers, PL_BESIDE_BUILT_INS);
    pl_names built_in = pl_solver_names(&flags[PL_OPTION_PUZZLE]);
    return check_one_user_solver_each(s, error) &&
           pl_check_solver_words(&flags[PL_OPTION_SOLVER], &built_in, &s->user_solvers, error);
}

static bool solve_case(const pl_case *c, pl_error *error) {
    const pl_variant *first = c->variants.items;
    if (c->variants.count > 1)
        return pl_fail(error, PL_BAD_INPUT,
                       "%s and %s solve the same problem; choose one with --solver", first[0].name,
                       first[1].name);
    const pl_pool *pool = &c->instances->pool;
    char **answers = pl_keep_zeros(pool->items.count, sizeof *answers);
    pl_status status = {0};
    bool ok = pl_learn_answer_form(pool->workload, PL_ANSWERS_WILL_BE_SHOWN, error) &&
              pl_pool_publish(pool, error) &&
              pl_collect_answers(pool, first, c->limits, answers, &status, error);
    for (size_t i = 0; i < pool->items.count && answers[i]; i++) {
        puts(answers[i]);
        free(answers[i]);
    }
    const char *cause = pl_explain_status(c->instances, &status);
    return ok &&
           (status.code == PL_OK ||
            pl_fail(error, status.code == PL_ERROR ? PL_BAD_INPUT : PL_VERDICT_AGAINST,
                    "%s: %s: %s", first->user_solver->file, pl_status_name(status.code), cause));
}

static bool solve_problem(pl_invocation *call, pl_error *error) {
    pl_settings *flags = &call->flags;
    bool reads =
        pl_operand(call) ||
        !(pl_has_option(flags, PL_OPTION_INPUT) || pl_has_option(flags, PL_OPTION_GENERATE) ||
          pl_has_option(flags, PL_OPTION_SIZE) || pl_has_option(flags, PL_OPTION_FAMILY));
    pl_word input = {.text = pl_operand(call) ? pl_operand(call) : "-"};
    if (!pl_allow_only(call, ~PL_TAKES(PATH), "--function", error)) return false;
    if (reads && !pl_settings_add(flags, PL_OPTION_INPUT, input, error)) return false;
    pl_plan plan = {0};
    bool ok = pl_read_plan(call, PL_FOR_PRINTING, &plan, error);
    for (size_t i = 0; ok && i < plan.cases.count; i++)
        ok = solve_case(&plan.cases.items[i], error);
    pl_plan_free(&plan);
    return ok;
}

bool pl_command_solve(pl_invocation *call, pl_error *error) {
    if (pl_has_option(&call->flags, PL_OPTION_FUNCTION)) return solve_problem(call, error);
    if (!pl_allow_only(call,
                       ~(PL_TAKES(GENERATE) | PL_TAKES(REFERENCE) | PL_TAKES(CHECK) |
                         PL_TAKES(INPUT) | PL_TAKES(SIZE) | PL_TAKES(SET) | PL_TAKES(SEED) |
                         PL_TAKES(COUNT) | PL_TAKES(FAMILY)),
                       "the puzzles; it needs --function", error))
        return false;
    solving s = {0};
    bool ok = read_options(call, &s, error);
    if (ok && !pl_operand(call) && isatty(STDIN_FILENO))
        pl_remark("Type or paste instances; end with Ctrl-D.");
    /* Unnamed arguments may suit two puzzles, and then a solution's own is the one meant. */
    const pl_generator *assumed = s.puzzle || s.user_solvers.count != 1
                                      ? s.puzzle
                                      : s.user_solvers.items->workload->generator;
    ok = ok && pl_read_instances(pl_operand(call) ? pl_operand(call) : "-", NULL, assumed,
                                 solve_given, &s, error);
    pl_workspace_free(&s.workspace);
    return ok;
}
