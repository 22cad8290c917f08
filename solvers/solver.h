/* The solver interface, and the descriptor through which a host knows a puzzle.
 *
 * A solver is a pl_kernel for each instruction set. The plug-in header has that contract. */
#ifndef PL_SOLVERS_SOLVER_H
#define PL_SOLVERS_SOLVER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "include/puzzlelab_plugin.h"
#include "solvers/isa.h"

#define PL_STATES_UNKNOWN UINT64_MAX

typedef enum { PL_REFERENCE, PL_BASELINE, PL_TEXTBOOK, PL_TUNED, PL_AUTO, PL_PEER } pl_role;
enum { PL_ROLES = PL_PEER + 1 };

/* An untimed step before each solve, in which a graph library builds its graph. `solve` is then
 * given what was built in place of the instance, or NULL if memory ran out. */
typedef struct {
    const void *context;
    void *(*build)(const void *context, const void *instance);
    void (*drop)(void *built);
} pl_preparation;

typedef struct {
    const char *name;
    pl_role role;
    const pl_kernel *kernels[PL_ISA_COUNT]; /* PL_SCALAR(...) or PL_VECTOR(...) */
    const char *summary;
    const pl_preparation *preparation; /* NULL unless it is a PL_PEER */
} pl_solver;

/* The states along a path, both ends included. The caller frees `states`. */
typedef struct {
    uint32_t *states;
    size_t length;
} pl_path;

#define PL_STEP_TEXT_BYTES 64

typedef struct {
    const char *name;
    const char *summary;
    const char *size_meaning;
    uint32_t min_size, max_size, judge_size, large_size;

    /* Ends at a NULL name. Has exactly one PL_REFERENCE, one PL_BASELINE and one PL_AUTO. */
    const pl_solver *solvers;

    /* Whether `bytes` bytes hold an instance that the solvers may be given. */
    bool (*valid)(const void *instance, size_t bytes);
    uint32_t (*size)(const void *instance);
    uint64_t (*states)(uint32_t size);

    /* The reference's answer and, where that is a length, its path. */
    int32_t (*path)(const void *instance, pl_path *path);

    /* Describes the move that arrives at path->states[step]; step 0 is the start. */
    void (*describe_step)(const void *instance, const pl_path *path, size_t step,
                          char text[PL_STEP_TEXT_BYTES]);
} pl_puzzle;

/* These two return NULL where the puzzle has no such solver. */
const pl_solver *pl_solver_named(const pl_puzzle *puzzle, const char *name);
const pl_solver *pl_solver_in_role(const pl_puzzle *puzzle, pl_role role);

/* The set that the solver runs on when `wanted` is asked for: portable if it has no such code. */
pl_isa pl_solver_isa(const pl_solver *solver, pl_isa wanted);

const char *pl_role_name(pl_role role);

/* Such as "role:tuned", which in a list of solvers stands for all in that role. */
const char *pl_role_word(pl_role role);

/* The `workspace_bytes` of a solver that allocates for itself. */
size_t pl_no_workspace(const void *instance);

#endif
