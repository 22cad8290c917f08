/* Suites: INI files in which each section is a selection, under the flags' own names. */
#ifndef PL_BENCH_PLAN_SUITE_H
#define PL_BENCH_PLAN_SUITE_H

#include "bench/options/settings.h"
#include "support/memory.h"

typedef struct {
    const char *name, *text;
} pl_builtin_suite;

/* Ends at a NULL name. */
extern const pl_builtin_suite pl_builtin_suites[];

/* The text of an `input` that a built-in suite names; NULL for any other. */
const char *pl_builtin_instances(const pl_word *input);

typedef struct {
    const char *name;
    size_t line;
    pl_settings settings;
} pl_section;

typedef struct {
    const char *description;
    pl_settings shared; /* the [suite] section, for what another section leaves out */
    PL_ARRAY(pl_section) sections;
    bool of_programs; /* and not of puzzles */
} pl_suite;

/* Borrows `name`, a built-in suite or a file. Free the suite even if this fails. */
bool pl_suite_load(pl_suite *suite, const char *name, pl_error *error);
void pl_suite_free(pl_suite *suite);

/* Start from all zeros. */
typedef struct pl_suites {
    PL_ARRAY(pl_suite) all;
    bool of_programs, has_problems;
} pl_suites;

/* Reads each --suite once, and gives the flags what a suite says of the whole command, if it is
 * among `options`, a set of bits, and they do not say it. Free the suites even if this fails. */
bool pl_suites_load(pl_suites *suites, pl_settings *flags, uint64_t options, pl_error *error);
void pl_suites_free(pl_suites *suites);

/* Whether commands or Google Benchmark programs are to be measured. */
bool pl_selects_programs(const pl_settings *flags);
/* Whether a user's own function is. */
bool pl_selects_problems(const pl_settings *flags);

#endif
