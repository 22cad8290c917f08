/* Commands as users type them, with {KEY} standing for a value. */
#ifndef PL_BENCH_SYSTEM_SHELL_H
#define PL_BENCH_SYSTEM_SHELL_H

#include <stdio.h>

#include "support/memory.h"

typedef struct {
    const char *key, *value;
    bool used;
} pl_binding;

typedef PL_ARRAY(pl_binding) pl_bindings;

/* Each replaces {KEY}, and leaves other braces as typed. The first is for names. The second quotes
 * a value as its place needs, so that it stays one word and is never run; it gives NULL with an
 * error where that cannot be done. */
const char *pl_fill_text(const char *text, const pl_bindings *bindings);
const char *pl_fill_command(const char *command, const pl_bindings *bindings, pl_error *error);

/* An argument, in quotes only if it needs them. */
void pl_print_word(const char *word, FILE *out);

/* Whether the command is more than a program's name and plain arguments, when it is run in
 * `folder`, which may be NULL. */
bool pl_needs_shell(const char *command, const char *folder);

/* Splits as a shell would, but runs nothing, and adds `more`. Both lists end at NULL. NULL if there
 * is no word, or something that only a shell can do. */
const char *const *pl_split_words(const char *command, const char *const *more);

/* Any list may be NULL.  */
const char *const *pl_join_words(const char *const *first, const char *const *second);

#endif
