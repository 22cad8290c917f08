/* The one way to fail: fill a pl_error and return false. Only `main` prints it and exits. */
#ifndef PL_GENERATORS_SUPPORT_ERROR_H
#define PL_GENERATORS_SUPPORT_ERROR_H

#include <stdbool.h>

#define PL_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* The values are the program's exit statuses. */
typedef enum { PL_DONE, PL_VERDICT_AGAINST, PL_BAD_INPUT, PL_CANNOT_RUN } pl_outcome;

typedef struct {
    pl_outcome outcome;
    const char *message;
} pl_error;

void pl_error_set(pl_error *error, pl_outcome outcome, const char *format, ...) PL_PRINTF(3);

/* Put text before or after the message, such as where it happened. */
void pl_error_prefix(pl_error *error, const char *format, ...) PL_PRINTF(2);
void pl_error_append(pl_error *error, const char *format, ...) PL_PRINTF(2);

/* Macros, so that the compiler and the analyser see that they give false. */
#define pl_fail(error, outcome, ...) (pl_error_set(error, outcome, __VA_ARGS__), false)
#define pl_fail_within(error, ...) (pl_error_prefix(error, __VA_ARGS__), false)
#define pl_fail_memory(error) pl_fail(error, PL_CANNOT_RUN, "out of memory")

/* Bad input at a line of a file. */
#define pl_fail_at(error, file, line, ...)                                                         \
    (pl_error_set(error, PL_BAD_INPUT, __VA_ARGS__), pl_fail_within(error, "%s:%zu: ", file, line))

#endif
