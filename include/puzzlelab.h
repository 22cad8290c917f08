/* puzzlelab's solvers as a library. It needs only the C library, and keeps no state, so any thread
 * may call it. This header is C11 and C++11.
 *
 * Puzzles and solvers go by the names that `puzzlelab list` shows. An instance is one flat block:
 * a pl_lock, pl_conveyor or pl_snakes, which the header included below defines. */
#ifndef PUZZLELAB_H
#define PUZZLELAB_H

#include <stdbool.h>

#include "puzzlelab_plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Answers that are not lengths, besides PL_NO_PATH and PL_OUT_OF_MEMORY. */
#define PL_UNKNOWN_NAME (-2)
#define PL_INVALID_INSTANCE (-3)
#define PL_SOLVER_DECLINED (-4)

/* Checks the instance, and returns the length of a shortest path or one of the answers above.
 * `bytes` is exactly the struct and its array. The solver "auto" is the one to start with. */
int32_t pl_solve(const char *puzzle, const char *solver, const void *instance, size_t bytes);

/* A constant phrase for any answer, such as "there is no path". */
const char *pl_answer_text(int32_t answer);

/* For many solves in one workspace: the solver's fastest code for this CPU, or NULL for an unknown
 * name. A kernel checks nothing, so give it only valid instances. */
const pl_kernel *pl_find_kernel(const char *puzzle, const char *solver);
bool pl_is_valid(const char *puzzle, const void *instance, size_t bytes);

/* The names, counted from 0, and NULL past the last. */
const char *pl_nth_puzzle(size_t index);
const char *pl_nth_solver(const char *puzzle, size_t index);

#ifdef __cplusplus
}
#endif

#endif
