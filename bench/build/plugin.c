/* Asks a plug-in which solvers it has. A child does the asking, since loading runs the user's code.
 */
#include <sys/wait.h>
#include <unistd.h>

#include "bench/build/library.h"
#include "bench/build/user_solver.h"
#include "bench/system/child.h"
#include "bench/system/files.h"
#include "bench/system/output.h"
#include "bench/system/scratch.h"
#include "bench/system/text.h"
#include "bench/workloads/puzzle.h"

static const double LOAD_SECONDS = 10;

static bool list_solvers(const char *library, FILE *out, pl_error *error) {
    const pl_plugin *plugin = pl_open_plugin(library, error);
    if (!plugin) return false;
    for (uint32_t i = 0; i < plugin->solver_count; i++) {
        const pl_plugin_solver *solver = &plugin->solvers[i];
        if (!solver->puzzle || !solver->name || !*solver->name || !solver->kernel.solve ||
            !solver->kernel.workspace_bytes)
            return pl_fail(error, PL_BAD_INPUT,
                           "its solver %u lacks a puzzle, a name or a function", i + 1);
        if (strlen(solver->name) >= PL_NAME_BYTES || strpbrk(solver->name, "/,\n"))
            return pl_fail(
                error, PL_BAD_INPUT,
                "the name of its solver %u is too long, or has a '/', a ',' or a line end", i + 1);
        fprintf(out, "%s\n%s\n", pl_printable(solver->puzzle), solver->name);
    }
    return plugin->solver_count > 0 || pl_fail(error, PL_BAD_INPUT, "it has no solvers");
}

typedef struct {
    const char *library;
    FILE *out;
} question;

/* Writes a line for each solver's puzzle and one for its name, or else the cause of its failure. */
static void answer_as_child(void *context) {
    const question *q = context;
    pl_error error;
    bool listed = list_solvers(q->library, q->out, &error);
    if (!listed) {
        rewind(q->out);
        fprintf(q->out, "%s\n", pl_printable(error.message));
    }
    _exit(fflush(q->out) != 0 ? PL_CANNOT_RUN : listed ? PL_DONE : PL_BAD_INPUT);
}

static bool ask(pl_user_solvers *user_solvers, pl_user_solver user_solver, pl_scratch *answer,
                pl_error *error) {
    pl_tool asked = {.err = STDERR_FILENO,
                     .timeout_seconds = LOAD_SECONDS,
                     .enter = answer_as_child,
                     .context = &(question){user_solver.library, answer->stream}};
    if (!pl_run_tool(&asked, error) || !pl_scratch_rewind(answer, error)) return false;
    const char *line = pl_next_line(answer->stream);
    if (line && asked.ending.wait_status == W_EXITCODE(PL_BAD_INPUT, 0))
        return pl_fail(error, PL_BAD_INPUT, "%s", line);
    if (!line || asked.ending.wait_status != 0)
        return pl_fail(error, PL_BAD_INPUT, "it %s while it was being loaded",
                       asked.ending.breach == PL_TIMED_OUT ? "hung" : "crashed or exited");
    for (const char *name; line && (name = pl_next_line(answer->stream));
         line = pl_next_line(answer->stream)) {
        const pl_generator *generator = pl_generator_named(line, error);
        if (!generator) return false;
        user_solver.workload = pl_puzzle_workload(generator);
        user_solver.name = user_solver.function = name;
        pl_push(user_solvers, user_solver);
    }
    return true;
}

bool pl_add_plugin(pl_user_solvers *user_solvers, const char *file, size_t version,
                   pl_error *error) {
    /* Given a bare name, the loader would search the system's folders instead. */
    pl_user_solver user_solver = {.version = version,
                                  .was_named = true,
                                  .file = file,
                                  .library = pl_real_path(file),
                                  .sanitizer = "",
                                  .build = ""};
    if (!user_solver.library) return pl_fail_to_read(error, user_solver.file);
    pl_scratch answer = {0};
    bool ok = pl_scratch_open(&answer, error) && ask(user_solvers, user_solver, &answer, error);
    pl_scratch_close(&answer);
    return ok || pl_fail_within(error, "%s: ", user_solver.file);
}
