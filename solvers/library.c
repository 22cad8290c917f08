/* The functions of include/puzzlelab.h, for programs other than the lab. */
#include <stdlib.h>
#include <string.h>

#include "include/puzzlelab.h"
#include "solvers/solver.h"

extern const pl_puzzle pl_lock_puzzle, pl_conveyor_puzzle, pl_snakes_puzzle;

static const pl_puzzle *const puzzles[] = {
    &pl_lock_puzzle,
    &pl_conveyor_puzzle,
    &pl_snakes_puzzle,
    NULL,
};

static const pl_puzzle *puzzle_named(const char *name) {
    const pl_puzzle *const *each = puzzles;
    while (name && *each && strcmp((*each)->name, name) != 0) each++;
    return name ? *each : NULL;
}

const char *pl_nth_puzzle(size_t index) {
    for (const pl_puzzle *const *each = puzzles; *each; each++)
        if (index-- == 0) return (*each)->name;
    return NULL;
}

const char *pl_nth_solver(const char *puzzle, size_t index) {
    const pl_puzzle *found = puzzle_named(puzzle);
    if (!found) return NULL;
    for (const pl_solver *solver = found->solvers; solver->name; solver++)
        if (index-- == 0) return solver->name;
    return NULL;
}

bool pl_is_valid(const char *puzzle, const void *instance, size_t bytes) {
    const pl_puzzle *found = puzzle_named(puzzle);
    return found && instance && found->valid(instance, bytes);
}

const pl_kernel *pl_find_kernel(const char *puzzle, const char *solver) {
    const pl_puzzle *owner = puzzle_named(puzzle);
    const pl_solver *found = owner && solver ? pl_solver_named(owner, solver) : NULL;
    return found ? found->kernels[pl_solver_isa(found, pl_isa_best())] : NULL;
}

int32_t pl_solve(const char *puzzle, const char *solver, const void *instance, size_t bytes) {
    const pl_kernel *kernel = pl_find_kernel(puzzle, solver);
    if (!kernel) return PL_UNKNOWN_NAME;
    if (!pl_is_valid(puzzle, instance, bytes)) return PL_INVALID_INSTANCE;
    size_t needed = kernel->workspace_bytes(instance);
    if (needed == PL_DECLINED) return PL_SOLVER_DECLINED;

    /* aligned_alloc takes only whole multiples, and may refuse none. */
    size_t multiples = needed / PL_WORKSPACE_ALIGNMENT + 1;
    void *workspace = aligned_alloc(PL_WORKSPACE_ALIGNMENT, multiples * PL_WORKSPACE_ALIGNMENT);
    if (!workspace) return PL_OUT_OF_MEMORY;
    int32_t answer = kernel->solve(instance, workspace, NULL);
    free(workspace);
    return answer;
}

const char *pl_answer_text(int32_t answer) {
    switch (answer) {
    case PL_NO_PATH:
        return "there is no path";
    case PL_UNKNOWN_NAME:
        return "there is no such puzzle or solver";
    case PL_INVALID_INSTANCE:
        return "the instance is not valid";
    case PL_SOLVER_DECLINED:
        return "the solver does not take this instance";
    case PL_OUT_OF_MEMORY:
        return "out of memory";
    default:
        return answer >= 0 ? "there is a path" : "not an answer";
    }
}
