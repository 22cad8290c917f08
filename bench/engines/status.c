#include "bench/engines/status.h"

#include <stdarg.h>

#include "support/memory.h"

void pl_status_set(pl_status *status, pl_status_code code, size_t instance, const char *format,
                   ...) {
    va_list arguments;
    va_start(arguments, format);
    status->code = code;
    status->instance = instance;
    status->cause = pl_text_from(format, arguments);
    va_end(arguments);
}

pl_status pl_unmeasured(pl_reason reason) {
    return (pl_status){.code = PL_UNMEASURED,
                       .reason = reason,
                       .instance = PL_NO_INSTANCE,
                       .cause = pl_reasons[reason].sentence};
}

const char *pl_status_name(pl_status_code code) {
    static const char *const names[] = {"ok",     "wrong", "crash",   "timeout",
                                        "memory", "error", "skipped", "unmeasured"};
    return names[code];
}
