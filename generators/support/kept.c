#include "generators/support/kept.h"

#include <errno.h>
#include <search.h>
#include <stdio.h>

static void *needed(void *memory) {
    if (memory) return memory;
    fputs("puzzlelab: out of memory\n", stderr);
    exit(PL_CANNOT_RUN);
}

void *pl_keep(void *memory) {
    /* Only so that a leak checker finds it in use. */
    static void **volatile latest;
    void **link = needed(malloc(2 * sizeof *link));
    link[0] = latest;
    latest = link;
    return link[1] = needed(memory);
}

void *pl_keep_zeros(size_t count, size_t item_bytes) {
    return pl_keep(calloc(count ? count : 1, item_bytes));
}

static int alphabetical(const void *one, const void *other) {
    return strcmp(one, other);
}

const char *pl_text_from(const char *format, va_list arguments) {
    static void *all;
    int cause = errno;
    char *text;
    if (vasprintf(&text, format, arguments) < 0) text = NULL;
    const char *kept = *(char **)needed(tsearch(needed(text), &all, alphabetical));
    if (kept != text) free(text);
    errno = cause;
    return kept;
}

const char *pl_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = pl_text_from(format, arguments);
    va_end(arguments);
    return text;
}

const char *pl_join(const char *first, const char *separator, const char *second) {
    return pl_text("%s%s%s", first, *first && *second ? separator : "", second);
}

const char *pl_path_in(const char *folder, const char *name) {
    return pl_join(folder && *name != '/' ? folder : "", "/", name);
}

char *pl_copy_of(const char *text) {
    return pl_keep(strdup(text));
}
