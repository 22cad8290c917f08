/* Holds a command's output to the right one, by one of --check's words. */
#ifndef PL_BENCH_ENGINES_COMMAND_ANSWERS_H
#define PL_BENCH_ENGINES_COMMAND_ANSWERS_H

#include <stdio.h>

#include "support/error.h"

bool pl_is_check_word(const char *how);

/* Reads both files from their start. `difference` is left "" if they agree. */
bool pl_compare_answers(const char *how, FILE *expected, FILE *answer, char *difference,
                        size_t room, pl_error *error);

#endif
