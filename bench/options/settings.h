/* Options, and the words that a command line or a section of a suite gave them. Only bench/jobs and
 * bench/commands read these. */
#ifndef PL_BENCH_OPTIONS_SETTINGS_H
#define PL_BENCH_OPTIONS_SETTINGS_H

#include <stdint.h>

#include "bench/options/words.h"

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
    PL_OPTION_COMPILER,
    PL_OPTION_PLUGIN,
    PL_OPTION_ISA,
    PL_OPTION_TIMEOUT,
    PL_OPTION_MEMORY,
    PL_OPTION_CPU,
    PL_OPTION_BASELINE,
    PL_OPTION_BUDGET,
    PL_OPTION_TIME_LIMIT,
    PL_OPTION_METRIC,
    PL_OPTION_EXPLAIN,
    PL_OPTION_THRESHOLD,
    PL_OPTION_STRICT,
    PL_OPTION_PROGRAM, /* spelt as a kind of job is, such as --command */
    PL_OPTION_BUILD,
    PL_OPTION_OVERLAY,
    PL_OPTION_SHARED,
    PL_OPTION_REVISIONS,
    PL_OPTION_VARIANTS,
    PL_OPTION_NAME,
    PL_OPTION_SETUP,
    PL_OPTION_PREPARE,
    PL_OPTION_CLEANUP,
    PL_OPTION_STDIN,
    PL_OPTION_CHECK,
    PL_OPTION_FIGURES,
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
    PL_OPTION_TITLE,
    PL_OPTION_FORMAT,
    PL_OPTION_PATH,
    PL_OPTIONS
} pl_option;

/* A set of options has a bit for each. */
#define PL_TAKES(option) (UINT64_C(1) << PL_OPTION_##option)
_Static_assert(PL_OPTIONS <= 64, "a set of options needs more bits");

typedef enum {
    PL_NO_VALUE,
    PL_TEXT_VALUE,
    PL_PERCENT_VALUE,    /* which may end in its sign */
    PL_SHELL_LINE_VALUE, /* in a suite it takes all its line, and has no comment */
    PL_FILE_VALUE,
    PL_FILE_BY_SUITE_VALUE, /* relative to a suite that gives it, so that the two can move together
                             */
    PL_FOLDER_VALUE,
} pl_value_type;

typedef struct {
    const char *name;
    const char *placeholder; /* for its value, in help */
    pl_value_type type;
    enum {
        PL_LAST_WINS,
        PL_REPEATABLE,
        PL_COMMA_LIST,
        PL_ASSIGNMENTS /* K=V,V,K=V becomes one word K=V for each value */
    } form;
    /* Whether a suite may give it: anywhere, or only under [suite] for the whole command. */
    enum { PL_FLAG_ONLY, PL_IN_SECTIONS, PL_IN_HEAD } in_suites;
    /* What the parts of one run must agree on. */
    enum {
        PL_SELECTS,    /* the cases that it comes to, however it was spelt */
        PL_DEFINES,    /* its value */
        PL_INCIDENTAL, /* nothing: it says where or when to run, or what to print */
    } role;
    const char *help;
} pl_option_info;

extern const pl_option_info pl_options[PL_OPTIONS];

/* Start from all zeros. Its words belong to the present scope. */
typedef struct {
    pl_words of[PL_OPTIONS];
} pl_settings;

/* The word needs only its text and its place, and becomes several if the option takes a list. */
bool pl_settings_add(pl_settings *settings, pl_option option, pl_word word, pl_error *error);

bool pl_has_option(const pl_settings *settings, pl_option option);

/* These leave `*value` alone if there is no word. */
bool pl_words_whole(const pl_words *words, uint64_t least, uint64_t most, uint64_t *value,
                    pl_error *error);
bool pl_words_real(const pl_words *words, double least, double most, double *value,
                   pl_error *error);

#endif
