/* Asks a plug-in which solvers it has. A child does the asking, since loading runs the user's code.
 */
#include <errno.h>
#include <unistd.h>

#include "bench/build/library.h"
#include "bench/build/user_solver.h"
#include "bench/system/child.h"
#include "bench/system/scratch.h"

static const double LOAD_SECONDS = 10;

typedef struct {
    char puzzle[PL_NAME_BYTES], name[PL_NAME_BYTES];
} listed_solver;

static bool list_solvers(const char *library, FILE *out, pl_error *error) {
    const pl_plugin *plugin = pl_open_plugin(library, error);
    if (!plugin) return false;
    for (uint32_t i = 0; i < plugin->solver_count; i++) {
        const pl_plugin_solver *solver = &plugin->solvers[i];
        if (!solver->puzzle || !solver->name || !*solver->name || !solver->kernel.solve ||
            !solver->kernel.workspace_bytes)
            return pl_fail(error, PL_BAD_INPUT,
                           "its solver %u lacks a puzzle, a name or a function", i + 1);
        if (strlen(solver->name) >= PL_NAME_BYTES || strpbrk(solver->name, "/,"))
            return pl_fail(error, PL_BAD_INPUT,
                           "the name of its solver %u is too long, or has a '/' or a ','", i + 1);
        listed_solver listed = {0};
        snprintf(listed.puzzle, sizeof listed.puzzle, "%s", solver->puzzle);
        snprintf(listed.name, sizeof listed.name, "%s", solver->name);
        fwrite(&listed, sizeof listed, 1, out);
    }
    return plugin->solver_count > 0 || pl_fail(error, PL_BAD_INPUT, "it has no solvers");
}

typedef struct {
    const char *library;
    FILE *out;
} question;

/* Writes a pl_error, and after it the solvers. */
static void answer_as_child(void *context) {
    const question *q = context;
    pl_error error = {0};
    fseek(q->out, sizeof error, SEEK_SET);
    if (list_solvers(q->library, q->out, &error)) error.outcome = PL_DONE;
    rewind(q->out);
    fwrite(&error, sizeof error, 1, q->out);
    _exit(fflush(q->out) != 0);
}

static bool ask(pl_user_solvers *user_solvers, pl_user_solver user_solver, pl_scratch *answer,
                pl_arena *arena, pl_error *error) {
    pl_tool asked = {.err = STDERR_FILENO,
                     .timeout_seconds = LOAD_SECONDS,
                     .enter = answer_as_child,
                     .context = &(question){user_solver.library, answer->stream}};
    if (!pl_run_tool(&asked, error) || !pl_scratch_rewind(answer, error)) return false;
    if (asked.ending.wait_status != 0 || fread(error, sizeof *error, 1, answer->stream) != 1)
        return pl_fail(error, PL_BAD_INPUT, "it %s while it was being loaded",
                       asked.ending.breach == PL_TIMED_OUT ? "hung" : "crashed or exited");
    if (error->outcome != PL_DONE) return false;
    for (listed_solver listed; fread(&listed, sizeof listed, 1, answer->stream) == 1;) {
        user_solver.generator = pl_generator_named(listed.puzzle, error);
        user_solver.name = user_solver.entry = pl_arena_print(arena, "%s", listed.name);
        if (!user_solver.generator || !pl_append(user_solvers, user_solver, error)) return false;
    }
    return true;
}

bool pl_add_plugin(pl_user_solvers *user_solvers, const char *file, pl_arena *arena,
                   pl_error *error) {
    /* Given a bare name, the loader would search the system's folders instead. */
    char *library = realpath(file, NULL);
    pl_user_solver user_solver = {.source = file,
                                  .was_named = true,
                                  .file = file,
                                  .library = library ? pl_arena_take(arena, library) : NULL,
                                  .sanitizer = "",
                                  .build = ""};
    if (!user_solver.library)
        return pl_fail(error, PL_BAD_INPUT, "cannot read %s: %s", user_solver.file,
                       strerror(errno));
    pl_scratch answer = {0};
    bool ok =
        pl_scratch_open(&answer, error) && ask(user_solvers, user_solver, &answer, arena, error);
    pl_scratch_close(&answer);
    return ok || pl_fail_within(error, "%s: ", user_solver.file);
}
