#include <unistd.h>

#include "bench/commands/setup.h"
#include "bench/display/progress.h"
#include "bench/workers/workspace.h"

typedef struct {
    const pl_generator *puzzle; /* NULL for any */
    const char *solver;         /* NULL for auto */
    pl_isa isa;
    bool show_path;
    pl_workspace workspace;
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
        printf("%d", answer);
        for (size_t step = 0; step < path.length; step++) {
            char text[PL_STEP_TEXT_BYTES];
            puzzle->describe_step(entry->instance.data, &path, step, text);
            printf("%s%s", step ? " -> " : "\t", text);
        }
        putchar('\n');
    }
    free(path.states);
    if (right == PL_OUT_OF_MEMORY) return pl_fail_memory(error);
    return right == answer || pl_fail(error, PL_VERDICT_AGAINST, "%s:%zu: %s answered %d, not %d",
                                      entry->file, entry->line, solver->name, answer, right);
}

static bool solve_entry(void *context, const pl_entry *entry, pl_error *error) {
    job *j = context;
    if (j->puzzle && entry->generator != j->puzzle)
        return pl_fail_at(error, entry->file, entry->line,
                          "this is a %s instance, but --puzzle says %s",
                          entry->generator->puzzle->name, j->puzzle->puzzle->name);
    const pl_solver *solver = solver_for(j, entry, error);
    if (!solver) return false;
    if (entry->note)
        pl_remark("puzzlelab: %s:%zu: note: %s", entry->file, entry->line, entry->note);

    const pl_kernel *kernel = solver->kernels[pl_solver_isa(solver, j->isa)];
    size_t bytes = kernel->workspace_bytes(entry->instance.data);
    if (bytes == PL_DECLINED) {
        puts("skipped");
        return true;
    }
    if (!pl_workspace_reserve(&j->workspace, bytes, error)) return false;
    int32_t answer = kernel->solve(entry->instance.data, j->workspace.pages, NULL);
    if (answer == PL_OUT_OF_MEMORY) return pl_fail_memory(error);
    if (j->show_path) return print_with_path(entry, solver, answer, error);
    printf("%d\n", answer);
    return true;
}

static bool read_job(pl_invocation *call, job *j, pl_error *error) {
    const pl_words *flags = call->flags.of;
    for (pl_option option = 0; option < PL_OPTIONS; option++)
        if (flags[option].count > 1)
            return pl_fail(error, PL_BAD_INPUT, "solve takes one --%s, not a list",
                           pl_options[option].name);
    const char *puzzle = pl_last_text(&flags[PL_OPTION_PUZZLE]),
               *isa = pl_last_text(&flags[PL_OPTION_ISA]);
    *j = (job){.solver = pl_last_text(&flags[PL_OPTION_SOLVER]),
               .isa = pl_isa_best(),
               .show_path = flags[PL_OPTION_PATH].count > 0};
    return pl_selection_check(&(pl_selection){{&call->flags}}, error) &&
           (!puzzle || (j->puzzle = pl_generator_named(puzzle, error))) &&
           (!isa || pl_isa_named(isa, &j->isa, error));
}

bool pl_command_solve(pl_invocation *call, pl_error *error) {
    job j;
    if (!read_job(call, &j, error)) return false;
    if (!pl_operand(call) && isatty(STDIN_FILENO))
        pl_remark("Type or paste instances as JSON; end with Ctrl-D.");
    bool ok = pl_read_instances(pl_operand(call) ? pl_operand(call) : "-", NULL, j.puzzle,
                                solve_entry, &j, error);
    pl_workspace_free(&j.workspace);
    return ok;
}
