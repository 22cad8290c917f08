#include "support/error.h"

#include "support/memory.h"

void pl_error_set(pl_error *error, pl_outcome outcome, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *error = (pl_error){.outcome = outcome, .message = pl_text_from(format, arguments)};
    va_end(arguments);
}

void pl_error_prefix(pl_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->message = pl_join(pl_text_from(format, arguments), "", error->message);
    va_end(arguments);
}

void pl_error_append(pl_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->message = pl_join(error->message, "", pl_text_from(format, arguments));
    va_end(arguments);
}

void pl_error_place(pl_error *error, const char *file, size_t line) {
    pl_error_prefix(error, "%s:%zu: ", file, line);
    error->file = file;
}
