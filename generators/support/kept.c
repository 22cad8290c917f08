#include "generators/support/kept.h"

#include <errno.h>
#include <search.h>
#include <stdio.h>

static void *needed(void *memory) {
    if (memory) return memory;
    fputs("puzzlelab: out of memory\n", stderr);
    exit(PL_CANNOT_RUN);
}

struct pl_kept {
    pl_kept *earlier;
    void *memory;
    bool in_tree;
};

static pl_kept *latest;
static void *tree; /* of the texts */

void *pl_keep(void *memory) {
    pl_kept *link = needed(malloc(sizeof *link));
    *link = (pl_kept){latest, needed(memory), false};
    latest = link;
    return memory;
}

void *pl_keep_zeros(size_t count, size_t item_bytes) {
    return pl_keep(calloc(count ? count : 1, item_bytes));
}

static int alphabetical(const void *one, const void *other) {
    return strcmp(one, other);
}

const char *pl_text_from(const char *format, va_list arguments) {
    int cause = errno;
    char *text;
    if (vasprintf(&text, format, arguments) < 0) text = NULL;
    const char *kept = *(char **)needed(tsearch(needed(text), &tree, alphabetical));
    if (kept == text)
        pl_keep(text), latest->in_tree = true;
    else
        free(text);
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

const pl_kept *pl_kept_so_far(void) {
    return latest;
}

void pl_forget_since(const pl_kept *mark) {
    while (latest != mark) {
        pl_kept *link = latest;
        latest = link->earlier;
        if (link->in_tree) tdelete(link->memory, &tree, alphabetical);
        free(link->memory);
        free(link);
    }
}
