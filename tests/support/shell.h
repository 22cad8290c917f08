/* Runs commands as a user would, in a scratch folder, with the built programs on PATH. */
#ifndef PL_TESTS_SUPPORT_SHELL_H
#define PL_TESTS_SUPPORT_SHELL_H

#include <stddef.h>
#include <sys/types.h>

#include "tests/support/test.h"

/* The texts last until the test ends. */
typedef struct {
    int status; /* as a shell gives it: 128 plus the signal after a death */
    const char *out, *err;
} outcome;

int enter_scratch(void **state);
int leave_scratch(void **state);

#define shell_test(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)

/* A program under a sanitizer can take on neither another allocator nor a second sanitizer. */
static inline void skip_if_sanitized(void) {
#ifdef PL_SANITIZED
    skip();
#endif
}

/* Under bash with pipefail, writing to the files .out and .err. */
pid_t start_shell(const char *command);
outcome finish_shell(pid_t shell);

/* Fails the test unless the command ends with `status`. */
outcome expect(int status, const char *format, ...) PL_PRINTF(2);

/* Copies files or folders of tests/inputs into the scratch folder, each under its last name.
 * `patterns` are words for bash, such as "gate/fill.c" or "problems/{sum,zero}.py". */
void copy_inputs(const char *patterns);

/* "" if there is no such file. */
const char *file_text(const char *path);

/* The named columns of CSV text, joined by spaces, with a ';' after each row. */
const char *columns(const char *csv, const char *names);

#endif
