#include "support/memory.h"

#include <errno.h>
#include <search.h>

static void *needed(void *memory) {
    if (memory) return memory;
    fputs("puzzlelab: out of memory\n", stderr);
    exit(PL_CANNOT_RUN);
}

typedef struct pl_kept {
    struct pl_kept *earlier;
    void *memory;
    bool in_tree;
} pl_kept;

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

void *pl_keep_copy(const void *value, size_t bytes) {
    return memcpy(pl_keep_zeros(1, bytes), value, bytes);
}

/* The smaller block stays until the scope closes, so a copy of the array can still be read. */
void pl_make_room(void *items, size_t *room, size_t count, size_t item_bytes) {
    if (count < *room) return;
    void *old;
    memcpy(&old, items, sizeof old);
    *room = 2 * count + 1;
    void *larger = pl_keep_zeros(*room, item_bytes);
    if (count > 0) memcpy(larger, old, count * item_bytes);
    memcpy(items, &larger, sizeof larger);
}

bool pl_texts_have(const pl_texts *texts, const char *text) {
    for (size_t i = 0; i < texts->count; i++)
        if (strcmp(texts->items[i], text) == 0) return true;
    return false;
}

static int alphabetical(const void *one, const void *other) {
    return strcmp(one, other);
}

const char *pl_text_from(const char *format, va_list arguments) {
    int cause = errno;
    char *text;
    if (vasprintf(&text, format, arguments) < 0) text = NULL;
    const char *kept = *(char **)needed(tsearch(needed(text), &tree, alphabetical));
    if (kept == text) {
        pl_keep(text);
        latest->in_tree = true;
    } else {
        free(text);
    }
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

FILE *pl_open_text(pl_text_stream *stream) {
    stream->out = needed(open_memstream(&stream->text, &stream->length));
    return stream->out;
}

char *pl_close_text(pl_text_stream *stream) {
    bool whole = fclose(stream->out) == 0;
    return pl_keep(whole ? stream->text : NULL);
}

pl_scope pl_open_scope(void) {
    return (pl_scope){latest};
}

void pl_close_scope(pl_scope scope, const char **const *survivors) {
    for (const char **const *text = survivors; text && *text; text++)
        if (**text) **text = needed(strdup(**text));
    while (latest != scope.before) {
        pl_kept *link = latest;
        latest = link->earlier;
        if (link->in_tree) tdelete(link->memory, &tree, alphabetical);
        free(link->memory);
        free(link);
    }
    for (const char **const *text = survivors; text && *text; text++) {
        char *copy = (char *)**text;
        if (copy) **text = pl_text("%s", copy);
        free(copy);
    }
}

bool pl_end_scope(pl_scope scope, bool ok, pl_error *error) {
    pl_close_scope(scope, ok ? NULL : PL_SURVIVORS(&error->message, &error->file));
    return ok;
}

size_t pl_kept_since(pl_scope scope) {
    size_t count = 0;
    for (const pl_kept *link = latest; link != scope.before; link = link->earlier) count++;
    return count;
}
