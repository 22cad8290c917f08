/* Suites: INI files in which each section is a job, under the flags' own names. */
#ifndef PL_BENCH_JOBS_SUITE_H
#define PL_BENCH_JOBS_SUITE_H

#include "bench/options/settings.h"

typedef struct {
    const char *name, *text;
} pl_builtin_suite;

/* Ends at a NULL name. */
extern const pl_builtin_suite pl_builtin_suites[];

typedef struct {
    pl_word heading;
    pl_settings *settings;
} pl_suite_section;

/* It belongs to the scope in which it was loaded. */
typedef struct {
    const char *description;
    pl_settings *head; /* the [suite] section, for what another section leaves out */
    PL_ARRAY(pl_suite_section) sections;
} pl_suite;

typedef PL_ARRAY(pl_suite) pl_suites;

/* `name` is a built-in suite or a file. */
bool pl_suite_load(pl_suite *suite, const char *name, pl_error *error);

/* Reads each --suite, and gives the flags what a suite says of the whole command, if it is among
 * `options` and they do not say it. */
bool pl_suites_load(pl_suites *suites, pl_settings *flags, uint64_t options, pl_error *error);

#endif
