/* How a worker is to call a solution, and what it is to make of the call. The driver works that
 * out, and passes it in the environment. */
#ifndef PL_BENCH_ENGINES_WORKER_CALLING_H
#define PL_BENCH_ENGINES_WORKER_CALLING_H

#include "bench/build/user_solver.h"
#include "bench/workloads/pool.h"

#define PL_CALLING_VARIABLE "PUZZLELAB_CALLING"

typedef struct {
    pl_answer_form form; /* first, for pl_worker.py */
    pl_passings passings;
    uint32_t values;          /* in each instance */
    uint32_t optional_values; /* that one may have beyond those */
    bool counts_strings;      /* so that one which comes with its length does not end at a zero */
} pl_calling;

/* For a pool of arguments. `*misfit` is NULL, or why the solution cannot take them. */
bool pl_find_calling(const pl_user_solver *solution, const pl_pool *arguments, pl_calling *calling,
                     const char **misfit, pl_error *error);

void pl_export_calling(const pl_calling *calling);
bool pl_import_calling(pl_calling *calling, pl_error *error);

#endif
