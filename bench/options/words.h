/* What a user typed for an option, with its place, so that a mistake can be pointed at. */
#ifndef PL_BENCH_OPTIONS_WORDS_H
#define PL_BENCH_OPTIONS_WORDS_H

#include "support/memory.h"

typedef struct {
    const char *text;
    const char *option; /* its name */
    const char *file;   /* NULL on the command line */
    size_t line;
    bool *used; /* by some case, so that a word which selects nothing can be reported */
} pl_word;

typedef PL_ARRAY(pl_word) pl_words;

void pl_add_words(pl_words *to, const pl_words *more);

/* The last word, or NULL if there is none. */
const char *pl_last_text(const pl_words *words);

/* All of them, with blanks between. */
const char *pl_joined_text(const pl_words *words);

/* "--size", or in a suite "size". */
const char *pl_spell_option(const pl_word *word);

/* Whether the words take in the name: by spelling it, by "all", or by being none at all. The second
 * marks those that do as used. */
bool pl_words_admit(const pl_words *words, const char *name);
void pl_words_use(const pl_words *words, const char *name);

/* Whether a name matches one of the shell patterns, which may be NULL. A name is its own pattern
 * too, whatever brackets it has. The second is for --filter, where no pattern lets every name in.
 */
bool pl_words_match(const pl_words *patterns, const char *name);
bool pl_passes_filters(const pl_words *patterns, const char *name);
void pl_error_unmatched(pl_error *error, const pl_words *patterns);
#define pl_fail_unmatched(error, patterns) (pl_error_unmatched(error, patterns), false)

/* The K and the V of a word K=V. */
const char *pl_word_key(const pl_word *word);
const char *pl_word_value(const pl_word *word);

/* Where a command that the word gives is to run: beside its suite, or NULL for the current folder.
 */
const char *pl_word_folder(const pl_word *word);

/* Puts the word's file and line before the error's message. */
void pl_error_blame(pl_error *error, const pl_word *word);
#define pl_fail_word(error, word) (pl_error_blame(error, word), false)
#define pl_fail_at_word(error, word, ...)                                                          \
    (pl_error_set(error, PL_BAD_INPUT, __VA_ARGS__), pl_fail_word(error, word))

#endif
