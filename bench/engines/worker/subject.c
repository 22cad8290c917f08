#include "bench/engines/worker/subject.h"

#include "bench/build/library.h"

pl_subject pl_subject_built_in(const pl_puzzle *puzzle, const pl_solver *solver, pl_isa isa) {
    return (pl_subject){.kernel = *solver->kernels[pl_solver_isa(solver, isa)],
                        .preparation = solver->preparation,
                        .puzzle = puzzle};
}

bool pl_subject_load_plugin(pl_subject *subject, const pl_puzzle *puzzle, const char *library,
                            const char *name, pl_error *error) {
    *subject = (pl_subject){0};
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

bool pl_subject_load_solution(pl_subject *subject, const char *library, const char *answers,
                              const pl_calling *calling, pl_error *error) {
    *subject = (pl_subject){.kernel.workspace_bytes = pl_no_workspace};
    return (subject->solution =
                pl_load_solution(library, answers, calling, &subject->kernel, error));
}

const void *pl_subject_prepare(const pl_subject *subject, const void *instance) {
    if (subject->preparation)
        return subject->preparation->build(subject->preparation->context, instance);
    return subject->solution ? pl_make_arguments(subject->solution, instance) : instance;
}

void pl_subject_release(const pl_subject *subject, const void *prepared, size_t instance) {
    if (subject->preparation) subject->preparation->drop((void *)prepared);
    if (subject->solution) pl_take_answer(subject->solution, (void *)prepared, instance);
}
