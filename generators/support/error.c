#include "generators/support/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void pl_error_set(pl_error *error, pl_outcome outcome, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->outcome = outcome;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void pl_error_prefix(pl_error *error, const char *format, ...) {
    pl_error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    pl_error_append(error, "%s", cause.message);
}

void pl_error_append(pl_error *error, const char *format, ...) {
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
}
