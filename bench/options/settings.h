/* Options, and the words that a command line or a section of a suite gave them. */
#ifndef PL_BENCH_OPTIONS_SETTINGS_H
#define PL_BENCH_OPTIONS_SETTINGS_H

#include <stdint.h>

#include "support/array.h"

typedef enum {
    PL_OPTION_SUITE,
    PL_OPTION_PUZZLE,
    PL_OPTION_FAMILY,
    PL_OPTION_SIZE,
    PL_OPTION_SOLVER,
    PL_OPTION_SET,
    PL_OPTION_VARY,
    PL_OPTION_SEED,
    PL_OPTION_COUNT,
    PL_OPTION_INPUT,
    PL_OPTION_FUNCTION,
    PL_OPTION_GENERATE,
    PL_OPTION_REFERENCE,
    PL_OPTION_SOURCE,
    PL_OPTION_CFLAGS,
    PL_OPTION_PLUGIN,
    PL_OPTION_ISA,
    PL_OPTION_TIMEOUT,
    PL_OPTION_MEMORY,
    PL_OPTION_CPU,
    PL_OPTION_BASELINE,
    PL_OPTION_BUDGET,
    PL_OPTION_TIME_LIMIT,
    PL_OPTION_METRIC,
    PL_OPTION_THRESHOLD,
    PL_OPTION_STRICT,
    PL_OPTION_GBENCH,
    PL_OPTION_COMMAND,
    PL_OPTION_BUILD,
    PL_OPTION_OVERLAY,
    PL_OPTION_REVISIONS,
    PL_OPTION_VARIANTS,
    PL_OPTION_NAME,
    PL_OPTION_SETUP,
    PL_OPTION_PREPARE,
    PL_OPTION_CLEANUP,
    PL_OPTION_STDIN,
    PL_OPTION_CHECK,
    PL_OPTION_SHELL,
    PL_OPTION_IGNORE_FAILURE,
    PL_OPTION_FILTER,
    PL_OPTION_ACCEPT,
    PL_OPTION_BRIEF,
    PL_OPTION_DRIFT,
    PL_OPTION_STORE,
    PL_OPTION_COMMIT,
    PL_OPTION_ALLOCATOR,
    PL_OPTION_HEAP,
    PL_OPTION_SAMPLES,
    PL_OPTION_SHARD,
    PL_OPTION_SHARDS,
    PL_OPTION_RESUME,
    PL_OPTION_DRY_RUN,
    PL_OPTION_WAIT,
    PL_OPTION_OUT,
    PL_OPTION_FORMAT,
    PL_OPTION_PATH,
    PL_OPTIONS
} pl_option;

/* Where a suite may give an option: among puzzles, among programs, or in [suite] for the whole
 * command. */
enum { PL_IN_PUZZLES = 1, PL_IN_PROGRAMS = 2, PL_IN_ANY = 3, PL_IN_HEAD = 4 };

typedef struct {
    const char *name;
    const char *placeholder; /* NULL for a switch */
    enum {
        PL_LAST_WINS,
        PL_REPEATABLE,
        PL_COMMA_LIST,
        PL_ASSIGNMENTS /* K=V,V,K=V becomes one word K=V for each value */
    } form;
    unsigned in_suites;
    const char *help;
} pl_option_info;

extern const pl_option_info pl_options[PL_OPTIONS];

typedef struct {
    char *text;
    const char *file; /* borrowed; NULL on the command line */
    size_t line;
    bool used; /* by some case, so that a word which selects nothing can be reported */
} pl_word;

typedef PL_ARRAY(pl_word) pl_words;

/* Start from all zeros. */
typedef struct {
    pl_words of[PL_OPTIONS];
    struct pl_suites
        *suites; /* borrowed: those that the words of --suite name, once they are read */
} pl_settings;

bool pl_settings_add(pl_settings *settings, pl_option option, const char *text, const char *file,
                     size_t line, pl_error *error);
void pl_settings_free(pl_settings *settings);

bool pl_has_option(const pl_settings *settings, pl_option option);

/* The last word, or NULL if there is none. */
const char *pl_last_text(const pl_words *words);

/* Whether a name matches one of the shell patterns, which may be NULL. A name is its own pattern
 * too, whatever brackets it has. The second is for --filter, where no pattern lets every name in.
 */
bool pl_words_match(const pl_words *patterns, const char *name);
bool pl_passes_filters(const pl_words *patterns, const char *name);

void pl_error_unmatched(pl_error *error, const pl_words *patterns);
#define pl_fail_unmatched(error, patterns) (pl_error_unmatched(error, patterns), false)

/* These leave `*value` alone if there is no word. */
bool pl_words_whole(const pl_words *words, pl_option option, uint64_t least, uint64_t most,
                    uint64_t *value, pl_error *error);
bool pl_words_real(const pl_words *words, pl_option option, double least, double most,
                   double *value, pl_error *error);

/* Puts the word's file and line before the error's message. */
void pl_error_blame(pl_error *error, const pl_word *word);

#define pl_fail_word(error, word) (pl_error_blame(error, word), false)

#endif
