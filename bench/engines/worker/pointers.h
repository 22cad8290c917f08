/* Arguments as the judge passes them in C. A list is a pointer and its length, and a list of lists
 * also has its rows' lengths. A returned list's lengths go to the last parameters. */
#ifndef PL_BENCH_ENGINES_WORKER_POINTERS_H
#define PL_BENCH_ENGINES_WORKER_POINTERS_H

#include "bench/engines/worker/values.h"

/* What `solution->call` takes. Which parameters are lengths follows from the arguments. */
void *pl_make_pointers(const pl_solution *solution, pl_input *in);

void pl_answer_from_pointers(const pl_solution *solution, pl_output *out, const void *made);

/* The list or string that was returned, and its first row; each NULL if there is none. They are
 * never freed, since they need not come from malloc. */
void pl_returned_memory(const pl_solution *solution, const void *made, const void *memory[2]);

void pl_drop_pointers(void *made);

#endif
