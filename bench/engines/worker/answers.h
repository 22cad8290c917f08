/* Checks the answers that a solution gives as text. */
#ifndef PL_BENCH_ENGINES_WORKER_ANSWERS_H
#define PL_BENCH_ENGINES_WORKER_ANSWERS_H

#include "bench/cases/pool.h"
#include "bench/engines/status.h"
#include "bench/system/scratch.h"

/* Whether the answer can stand for `right`, by a problem's --check. `right` may be NULL. */
bool pl_answer_passes(const pl_pool *pool, size_t instance, const char *answer, const char *right,
                      bool *passes, pl_error *error);

/* Reads and clears a worker's file. Sets the status for the first wrong answer or for giving up,
 * leaving its instance as it was in that case. With `collected`, which has a place for each
 * instance, the answers are put there in new memory instead. */
bool pl_take_answers(pl_scratch *file, const pl_pool *pool, char **collected, pl_status *status,
                     pl_error *error);

/* Whether a puzzle's answer is a whole number, and which. */
bool pl_answer_as_number(const char *answer, int32_t *number);

/* The status for a wrong answer to one of a puzzle's instances. */
void pl_status_wrong(pl_status *status, const pl_pool *pool, size_t instance, int32_t answer);

typedef struct {
    char text[128];
} pl_excerpt;

/* All of a short answer, and of a long one the part around its first difference from `other`, which
 * may be NULL. */
pl_excerpt pl_excerpt_of(const char *answer, const char *other);

/* What --check takes for a function: each pl_likeness, and then none. */
extern const pl_names pl_check_words;

#endif
