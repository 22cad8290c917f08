#include "bench/engines/worker/subject.h"

#include "bench/build/library.h"
#include "bench/system/child.h"

pl_subject pl_subject_built_in(const pl_puzzle *puzzle, const pl_solver *solver, pl_isa isa) {
    return (pl_subject){.kernel = *solver->kernels[pl_solver_isa(solver, isa)],
                        .preparation = solver->preparation,
                        .puzzle = puzzle};
}

static bool load_plugin(pl_subject *subject, const pl_puzzle *puzzle, const char *library,
                        const char *name, pl_error *error) {
    const pl_plugin *plugin = pl_open_plugin(library, error);
    if (!plugin) return false;
    for (const pl_plugin_solver *solver = plugin->solvers;
         solver < plugin->solvers + plugin->solver_count; solver++) {
        subject->kernel = solver->kernel;
        if (strcmp(solver->puzzle, puzzle->name) == 0 && strcmp(solver->name, name) == 0)
            return true;
    }
    return pl_fail(error, PL_BAD_INPUT, "%s no longer has the solver %s", library, name);
}

bool pl_subject_load(pl_subject *subject, const pl_generator *generator, const char *library,
                     const char *entry, pl_error *error) {
    *subject = (pl_subject){.kernel.workspace_bytes = pl_no_workspace};
    void *handle = pl_open_library(library, error);
    if (!handle) return false;
    if (!pl_look_up(handle, "pl_judge_call", &subject->kernel.solve))
        return load_plugin(subject, generator->puzzle, library, entry, error);
    for (const pl_signature *signature = generator->judge->signatures; signature->name; signature++)
        if (strcmp(signature->name, entry) == 0) subject->signature = signature;
    return (subject->signature && pl_look_up(handle, "pl_judge_make", &subject->make) &&
            pl_look_up(handle, "pl_judge_drop", &subject->drop)) ||
           pl_fail(error, PL_CANNOT_RUN, "%s is damaged; remove it", library);
}

const void *pl_subject_prepare(const pl_subject *subject, const void *instance) {
    if (subject->preparation)
        return subject->preparation->build(subject->preparation->context, instance);
    if (!subject->signature) return instance;
    pl_argument arguments[PL_MOST_ARGUMENTS];
    /* The solution's own copy is larger still, and would fail the same way. */
    if (!pl_arguments_for(subject->signature, instance, arguments)) abort();
    void *made = subject->make(arguments);
    pl_arguments_free(arguments);
    return made;
}

void pl_subject_release(const pl_subject *subject, const void *prepared) {
    if (subject->preparation) subject->preparation->drop((void *)prepared);
    if (subject->signature) subject->drop((void *)prepared);
}
