#include "bench/system/remark.h"

#include <stdarg.h>

#include "bench/system/text.h"

void pl_remark(const char *format, ...) {
    char text[PL_MESSAGE_BYTES + 64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pl_make_printable(text);
    /* Results come first where both streams go to one place. */
    fflush(stdout);
    fprintf(stderr, "%s\n", text);
}
