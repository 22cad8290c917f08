/* A solver that is ready to be called in this process, whether built in or loaded. */
#ifndef PL_BENCH_ENGINES_WORKER_SUBJECT_H
#define PL_BENCH_ENGINES_WORKER_SUBJECT_H

#include "bench/engines/worker/solution.h"
#include "generators/generator.h"
#include "solvers/floor/floor.h"

typedef struct {
    pl_kernel kernel;

    /* Only for a graph library. */
    const pl_preparation *preparation;
    const pl_puzzle *puzzle;

    /* Only for the floor, which has this in place of the kernel's `solve`. */
    pl_floor_fn *read;

    /* Only for a judge's solution, whose instances are its arguments as JSON, and whose kernel
     * always gives 0. */
    pl_loaded_solution *solution;
} pl_subject;

pl_subject pl_subject_built_in(const pl_puzzle *puzzle, const pl_solver *solver, pl_isa isa);

/* Loading runs the user's code. */
bool pl_subject_load_plugin(pl_subject *subject, const pl_puzzle *puzzle, const char *library,
                            const char *name, pl_error *error);
bool pl_subject_load_solution(pl_subject *subject, const char *library, const char *answers,
                              const pl_calling *calling, pl_error *error);

/* The untimed steps around a solve. The first gives what the kernel is to get for this instance,
 * good for one call. */
const void *pl_subject_prepare(const pl_subject *subject, const void *instance);
void pl_subject_release(const pl_subject *subject, const void *prepared, size_t instance);

static inline bool pl_subject_needs_preparing(const pl_subject *subject) {
    return subject->solution || subject->preparation;
}

#endif
