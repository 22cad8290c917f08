/* A solver that is ready to be called in this process, whether built in or loaded. */
#ifndef PL_BENCH_ENGINES_WORKER_SUBJECT_H
#define PL_BENCH_ENGINES_WORKER_SUBJECT_H

#include "generators/generator.h"
#include "solvers/floor/floor.h"

typedef struct {
    pl_kernel kernel;

    /* Only for a graph library. */
    const pl_preparation *preparation;
    const pl_puzzle *puzzle;

    /* Only for the floor, which has this in place of the kernel's `solve`. */
    pl_floor_fn *read;

    /* Only for a judge's solution, which takes arguments that it may change, not the instance. */
    const pl_signature *signature;
    void *(*make)(const pl_argument *arguments);
    void (*drop)(void *made);
} pl_subject;

pl_subject pl_subject_built_in(const pl_puzzle *puzzle, const pl_solver *solver, pl_isa isa);

/* Loading runs the user's code. `entry` is a judge's function, or the name of a plug-in's solver.
 */
bool pl_subject_load(pl_subject *subject, const pl_generator *generator, const char *library,
                     const char *entry, pl_error *error);

/* The untimed step before a solve: what to give the kernel for this instance, good for one call. */
const void *pl_subject_prepare(const pl_subject *subject, const void *instance);
void pl_subject_release(const pl_subject *subject, const void *prepared);

static inline bool pl_subject_needs_preparing(const pl_subject *subject) {
    return subject->signature || subject->preparation;
}

/* Any int can come from a solution, so only a kernel's answer can mean this. */
static inline bool pl_ran_out_of_memory(const pl_subject *subject, int32_t answer) {
    return !subject->signature && answer == PL_OUT_OF_MEMORY;
}

#endif
