#include <unistd.h>

#include "bench/commands/setup.h"
#include "bench/display/counterexample.h"
#include "bench/system/remark.h"
#include "bench/workers/subject.h"
#include "bench/workers/workspace.h"

typedef struct {
    const pl_generator *puzzle; /* NULL for any */
    const char *solver;         /* NULL for auto */
    pl_isa isa;
    bool show_path;
    pl_workspace workspace;
    pl_guests guests;
    pl_limits limits;
} job;

static const pl_solver *solver_for(const job *j, const pl_entry *entry, pl_error *error) {
    const pl_puzzle *puzzle = entry->generator->puzzle;
    const pl_solver *found =
        j->solver ? pl_solver_named(puzzle, j->solver) : pl_solver_in_role(puzzle, PL_AUTO);
    if (found) return found;
    pl_names valid = {0};
    for (const pl_solver *solver = puzzle->solvers; solver->name; solver++)
        pl_names_add(&valid, solver->name);
    pl_error_unknown(error, "solver", j->solver, &valid);
    pl_error_prefix(error, "%s:%zu: for %s, ", entry->file, entry->line, puzzle->name);
    return NULL;
}

/* Only the reference finds paths, so the solver's answer must be the length of the reference's. */
static bool print_with_path(const pl_entry *entry, const pl_solver *solver, int32_t answer,
                            pl_error *error) {
    const pl_puzzle *puzzle = entry->generator->puzzle;
    pl_path path = {0};
    int32_t right = puzzle->path(entry->instance.data, &path);
    if (right == answer) {
        printf("%d%s", answer, path.length ? "\t" : "");
        pl_print_path(puzzle, entry->instance.data, &path, stdout);
        putchar('\n');
    }
    free(path.states);
    if (right == PL_OUT_OF_MEMORY) return pl_fail_memory(error);
    return right == answer || pl_fail(error, PL_VERDICT_AGAINST, "%s:%zu: %s answered %d, not %d",
                                      entry->file, entry->line, solver->name, answer, right);
}

static bool solve_here(job *j, const pl_entry *entry, const pl_solver *solver, pl_verdict *verdict,
                       pl_error *error) {
    pl_subject subject = pl_subject_built_in(entry->generator->puzzle, solver, j->isa);
    size_t bytes = subject.kernel.workspace_bytes(entry->instance.data);
    if (bytes == PL_DECLINED) {
        verdict->status = PL_SKIPPED;
        return true;
    }
    if (!pl_workspace_reserve(&j->workspace, bytes, error)) return false;
    const void *prepared = pl_subject_prepare(&subject, entry->instance.data);
    verdict->answer = subject.kernel.solve(prepared, j->workspace.pages, NULL);
    pl_subject_release(&subject, prepared);
    return verdict->answer != PL_OUT_OF_MEMORY || pl_fail_memory(error);
}

/* A guest may print, crash or hang. */
static bool solve_in_worker(const job *j, const pl_entry *entry, const pl_guest *guest,
                            pl_verdict *verdict, pl_error *error) {
    const char *excuse = guest->generator == entry->generator
                             ? pl_guest_excuse(guest, entry->instance.data, false)
                             : "it solves another puzzle";
    if (excuse) {
        pl_remark("puzzlelab: %s:%zu: %s is skipped: %s", entry->file, entry->line, guest->name,
                  excuse);
        verdict->status = PL_SKIPPED;
        return true;
    }
    pl_contestant contestant = {.solver = &guest->solver, .guest = guest};
    pl_pool pool = {0};
    pl_process process = {0};
    pl_reply reply;
    bool ok = pl_pool_add(&pool, entry, error) && pl_pool_publish(&pool, error) &&
              pl_process_start(&process, &pool, &contestant, j->limits, error) &&
              pl_process_ask(&process, (pl_request){PL_ANSWER_SOILED, 0, 1, 1}, &reply, error);
    *verdict = process.verdict;
    if (ok && verdict->status == PL_OK) verdict->answer = process.scoreboard->answers[0];
    pl_process_stop(&process);
    pl_pool_free(&pool);
    return ok && (!pl_counts_against(verdict->status) ||
                  pl_fail(error, PL_VERDICT_AGAINST, "%s:%zu: %s: %s: %s", entry->file, entry->line,
                          guest->name, pl_status_name(verdict->status), verdict->cause));
}

/* The first that --solver allows, preferring one of this puzzle. NULL if a built-in solver is
 * meant. */
static const pl_guest *guest_for(const job *j, const pl_entry *entry) {
    const pl_guest *found = NULL;
    for (size_t i = j->guests.count; i-- > 0;) {
        const pl_guest *guest = &j->guests.items[i];
        if ((!j->solver || strcmp(j->solver, guest->name) == 0) &&
            (!found || guest->generator == entry->generator))
            found = guest;
    }
    return found;
}

static bool solve_entry(void *context, const pl_entry *entry, pl_error *error) {
    job *j = context;
    if (j->puzzle && entry->generator != j->puzzle)
        return pl_fail_at(error, entry->file, entry->line,
                          "this is a %s instance, but --puzzle says %s",
                          entry->generator->puzzle->name, j->puzzle->puzzle->name);
    const pl_guest *guest = guest_for(j, entry);
    const pl_solver *solver = guest ? &guest->solver : solver_for(j, entry, error);
    if (!solver) return false;
    if (entry->note)
        pl_remark("puzzlelab: %s:%zu: note: %s", entry->file, entry->line, entry->note);

    pl_verdict verdict = {0};
    if (!(guest ? solve_in_worker(j, entry, guest, &verdict, error)
                : solve_here(j, entry, solver, &verdict, error)))
        return false;
    if (verdict.status == PL_SKIPPED)
        puts("skipped");
    else if (j->show_path)
        return print_with_path(entry, solver, verdict.answer, error);
    else
        printf("%d\n", verdict.answer);
    return true;
}

/* Several for one puzzle would leave it open whose answer is printed. */
static bool check_one_guest_each(const job *j, pl_error *error) {
    for (size_t i = 0; !j->solver && i < j->guests.count; i++)
        for (size_t other = 0; other < i; other++)
            if (j->guests.items[i].generator == j->guests.items[other].generator)
                return pl_fail(error, PL_BAD_INPUT,
                               "%s and %s solve the same puzzle; choose one with --solver",
                               j->guests.items[other].name, j->guests.items[i].name);
    return true;
}

static bool read_job(pl_invocation *call, job *j, pl_error *error) {
    const pl_words *flags = call->flags.of;
    for (pl_option option = 0; option < PL_OPTIONS; option++)
        if (flags[option].count > 1 && pl_options[option].form == PL_COMMA_LIST)
            return pl_fail(error, PL_BAD_INPUT, "solve takes one --%s, not a list",
                           pl_options[option].name);
    const char *puzzle = pl_last_text(&flags[PL_OPTION_PUZZLE]),
               *isa = pl_last_text(&flags[PL_OPTION_ISA]);
    *j = (job){.solver = pl_last_text(&flags[PL_OPTION_SOLVER]),
               .isa = pl_isa_best(),
               .show_path = flags[PL_OPTION_PATH].count > 0};
    return pl_read_limits(call, &j->limits, error) &&
           pl_guests_gather(&j->guests, &call->flags, false, error) &&
           check_one_guest_each(j, error) &&
           pl_selection_check(&(pl_selection){{&call->flags}, &j->guests}, error) &&
           (!puzzle || (j->puzzle = pl_generator_named(puzzle, error))) &&
           (!isa || pl_isa_named(isa, &j->isa, error));
}

bool pl_command_solve(pl_invocation *call, pl_error *error) {
    job j = {0};
    bool ok = read_job(call, &j, error);
    if (ok && !pl_operand(call) && isatty(STDIN_FILENO))
        pl_remark("Type or paste instances; end with Ctrl-D.");
    /* Unnamed arguments may suit two puzzles, and then a solution's own is the one meant. */
    const pl_generator *assumed =
        j.puzzle || j.guests.count != 1 ? j.puzzle : j.guests.items->generator;
    ok = ok && pl_read_instances(pl_operand(call) ? pl_operand(call) : "-", NULL, assumed,
                                 solve_entry, &j, error);
    pl_workspace_free(&j.workspace);
    free(j.guests.items);
    return ok;
}
