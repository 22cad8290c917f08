/* A compiled solution in the process that calls it. All of this is done while the clock is stopped.
 */
#ifndef PL_BENCH_ENGINES_WORKER_SOLUTION_H
#define PL_BENCH_ENGINES_WORKER_SOLUTION_H

#include "include/puzzlelab_plugin.h"
#include "support/error.h"

typedef struct pl_loaded_solution pl_loaded_solution;

/* `answers` is the path of the file that protocol.h describes. NULL on failure. */
pl_loaded_solution *pl_load_solution(const char *library, const char *answers, pl_kernel *kernel,
                                     pl_error *error);

/* What to give the kernel, good for one call. `arguments` is a JSON list. */
void *pl_make_arguments(pl_loaded_solution *solution, const char *arguments);

/* After the call: writes its answer down, unless it is the one that it gave last time, and frees
 * the arguments. */
void pl_take_answer(pl_loaded_solution *solution, void *made, size_t instance);

/* Before a request is answered. With `forget`, each answer is then written again. */
void pl_flush_answers(pl_loaded_solution *solution, bool forget);

/* Whether several answers can wait to be taken. Not if it returns the same memory again. */
bool pl_answers_can_wait(const pl_loaded_solution *solution);

/* Before calls are timed: pays for the pages that their results will take. */
void pl_warm_heap(pl_loaded_solution *solution, size_t calls);

#endif
