/* --check: whether an answer can stand for the right one. A function's answer is a JSON value, and
 * a command's is its output. */
#ifndef PL_BENCH_WORKLOADS_CHECKER_H
#define PL_BENCH_WORKLOADS_CHECKER_H

#include <stdio.h>

#include "support/memory.h"

typedef enum {
    PL_CHECK_NONE,
    PL_CHECK_EXACT,
    PL_CHECK_UNORDERED,
    PL_CHECK_NESTED, /* in any order at any depth */
    PL_CHECK_CLOSE,
    PL_CHECK_BY_COMMAND,
} pl_check_method;

typedef struct {
    pl_check_method method;
    bool answers_are_trees; /* or lists of them */
    /* For a command. */
    const char *command;
    const char *const *shell; /* the words to put before it */
    const char *folder;       /* NULL for the current one */
    double timeout_seconds;
} pl_checker;

typedef enum { PL_ANSWERS_ARE_VALUES, PL_ANSWERS_ARE_OUTPUT } pl_answer_kind;

/* Sets the method and any command, from one of --check's words or a command. */
bool pl_parse_check(const char *text, pl_answer_kind kind, pl_checker *checker, pl_error *error);

/* These two are for the methods that compare. The second reads both files from where they are, and
 * gives NULL if they agree, or else a phrase to go before whose `expected` is. */
bool pl_values_agree(const pl_checker *checker, const char *answer, const char *expected);
const char *pl_compare_outputs(const pl_checker *checker, FILE *answer, FILE *expected);

/* For a value that does not agree: advice to put after the complaint, or "". */
const char *pl_check_that_would_pass(const pl_checker *checker, const char *answer,
                                     const char *expected);

enum { PL_INSTANCE_FILE, PL_EXPECTED_FILE, PL_ANSWER_FILE, PL_CHECKED_FILES };

typedef struct {
    enum { PL_ACCEPTED, PL_REFUSED, PL_CHECKER_BROKE } outcome;
    const char *how; /* it ended, unless it accepted */
    bool complained; /* on standard error */
} pl_finding;

bool pl_run_checker(const pl_checker *checker, const char *const paths[PL_CHECKED_FILES],
                    pl_finding *finding, pl_error *error);

/* All of a short answer, and of a long one the part around its first difference from `other`, which
 * may be NULL. */
const char *pl_excerpt_of(const char *answer, const char *other);

#endif
