/* A compiled solution in the process that calls it. All but the repeating of calls is done while
 * the clock is stopped. */
#ifndef PL_BENCH_ENGINES_WORKER_SOLUTION_H
#define PL_BENCH_ENGINES_WORKER_SOLUTION_H

#include "bench/engines/worker/calling.h"
#include "include/puzzlelab_plugin.h"

typedef struct pl_loaded_solution pl_loaded_solution;

/* `answers` is the path of the file that protocol.h describes. NULL on failure. */
pl_loaded_solution *pl_load_solution(const char *library, const char *answers,
                                     const pl_calling *calling, pl_kernel *kernel, pl_error *error);

/* What to give the kernel, good for one call. `arguments` is a JSON list. */
void *pl_make_arguments(pl_loaded_solution *solution, const char *arguments);

/* After the call: writes its answer down, unless it is the one that it gave last time, and frees or
 * keeps the arguments. */
void pl_take_answer(pl_loaded_solution *solution, void *made, size_t instance);

/* Before a request is answered. With `forget`, each answer is then written again. */
void pl_flush_answers(pl_loaded_solution *solution, bool forget);

/* Whether several answers can wait to be taken. Not if they come in the same memory. */
bool pl_answers_can_wait(const pl_loaded_solution *solution);

/* That the lab has made, and never frees. */
uint64_t pl_bytes_in_nodes(const pl_loaded_solution *s);

/* Before calls are timed: pays for the pages that their results will take. */
void pl_warm_heap(pl_loaded_solution *solution, size_t calls);

/* Arguments that a call leaves as they were are as good as fresh ones. From now on they are kept,
 * until a call changes one, or gives a result that is not a plain value. Returns whether they still
 * are. */
bool pl_keep_arguments(pl_loaded_solution *solution, const pl_pool_view *pool);

/* Whether those of all these instances are kept. */
bool pl_can_repeat(const pl_loaded_solution *solution, size_t first, size_t count);

/* Brings one's kept arguments into the caches, and clears their outputs, as making them would. */
void pl_warm_arguments(const pl_loaded_solution *solution, size_t instance);

/* Going by the time of its last repeated calls: whether they cannot have read a large instance. */
void pl_note_pace(pl_loaded_solution *solution, double call_seconds);
bool pl_reads_little(const pl_loaded_solution *solution);

bool pl_has_made_outputs(const pl_loaded_solution *solution);

/* For a call whose answer is not taken. NULL if they are not kept. */
const void *pl_kept_arguments(const pl_loaded_solution *solution, size_t instance);

/* Passes over those from `first` on, which it puts in `what`. Returns whether each result was that
 * of the call before. */
bool pl_repeat_calls(pl_loaded_solution *solution, size_t first, pl_repetition what);

/* Afterwards, with the instance of the last call. Returns whether that call also did to its
 * arguments as before. If not, its answer is taken, and nothing more is kept. */
bool pl_end_repeating(pl_loaded_solution *solution, size_t instance, bool results_agreed);

#endif
