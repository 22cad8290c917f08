#include "bench/workers/verdict.h"

#include <stdarg.h>
#include <stdio.h>

void pl_verdict_set(pl_verdict *verdict, pl_status status, size_t instance, const char *format,
                    ...) {
    va_list arguments;
    va_start(arguments, format);
    verdict->status = status;
    verdict->instance = instance;
    vsnprintf(verdict->cause, sizeof verdict->cause, format, arguments);
    va_end(arguments);
}

const char *pl_status_name(pl_status status) {
    static const char *const names[] = {"ok", "wrong", "crash", "timeout", "memory", "skipped"};
    return names[status];
}
