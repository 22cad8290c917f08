#include "bench/engines/status.h"

#include <stdarg.h>
#include <stdio.h>

#include "generators/support/kept.h"

void pl_status_set(pl_status *status, pl_status_code code, size_t instance, const char *format,
                   ...) {
    va_list arguments;
    va_start(arguments, format);
    status->code = code;
    status->instance = instance;
    status->cause = pl_text_from(format, arguments);
    va_end(arguments);
}

const char *pl_status_name(pl_status_code code) {
    static const char *const names[] = {"ok",     "wrong", "crash",   "timeout",
                                        "memory", "error", "skipped", "unmeasured"};
    return names[code];
}
