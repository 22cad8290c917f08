#include "bench/system/remark.h"

#include <stdarg.h>

#include "bench/system/text.h"

void pl_remark(const char *format, ...) {
    pl_scope scope = pl_open_scope();
    va_list arguments;
    va_start(arguments, format);
    const char *text = pl_printable(pl_text_from(format, arguments));
    va_end(arguments);
    /* Results come first where both streams go to one place. */
    fflush(stdout);
    fprintf(stderr, "%s\n", text);
    pl_close_scope(scope, NULL);
}
