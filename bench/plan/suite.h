/* Suites: INI files in which each section is a selection, under the flags' own names. */
#ifndef PL_BENCH_PLAN_SUITE_H
#define PL_BENCH_PLAN_SUITE_H

#include "bench/options/settings.h"

typedef struct {
    const char *name, *text;
} pl_builtin_suite;

/* Ends at a NULL name. */
extern const pl_builtin_suite pl_builtin_suites[];

typedef struct {
    char description[200];
    pl_settings shared; /* the [suite] section, for what another section leaves out */
    PL_ARRAY(pl_settings) sections;
} pl_suite;

/* Borrows `name`, a built-in suite or a file. Free the suite even if this fails. */
bool pl_suite_load(pl_suite *suite, const char *name, pl_error *error);
void pl_suite_free(pl_suite *suite);

#endif
