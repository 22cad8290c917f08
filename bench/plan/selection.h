/* What the flags, and under them a section of a suite, say about each option.
 *
 * Puzzle, family, size and solver in the flags narrow a suite. Other flags override it. */
#ifndef PL_BENCH_PLAN_SELECTION_H
#define PL_BENCH_PLAN_SELECTION_H

#include "bench/cases/case.h"
#include "bench/options/settings.h"

enum { PL_FLAGS, PL_SECTION, PL_SHARED, PL_LAYERS };

typedef struct {
    pl_settings *layers[PL_LAYERS]; /* without a suite, only the flags */
    const pl_user_solvers *user_solvers;
} pl_selection;

/* The words that choose for this option, perhaps none. */
pl_words *pl_chosen(const pl_selection *selection, pl_option option);

/* The flags' words that narrow a suite's choice; none without a suite. */
pl_words *pl_narrowing(const pl_selection *selection, pl_option option);

/* Whether the words take in the name: by spelling it, by "all", or by being none at all. */
bool pl_words_admit(const pl_words *words, const char *name);
void pl_words_use(const pl_words *words, const char *name);

/* Where the words give none, the case keeps what it has, or gets the default budget. */
bool pl_read_case_options(const pl_words *budget, const pl_words *threshold, pl_case *c,
                          pl_error *error);

/* The size that a word means for this puzzle. The word has passed pl_selection_check. */
uint32_t pl_word_size(const pl_word *word, const pl_puzzle *puzzle);

/* The value in a word K=V if K is `key`, or else NULL. */
const char *pl_word_value(const pl_word *word, const char *key);

/* Fails on a word that names nothing, giving the nearest valid names. */
bool pl_selection_check(const pl_selection *selection, pl_error *error);

#endif
