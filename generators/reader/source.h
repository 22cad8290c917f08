/* A text file as a stream of UTF-8 bytes with line numbers, whatever saved it.
 *
 * Drops a byte-order mark, decodes UTF-16, and turns every kind of line end into '\n'. */
#ifndef PL_GENERATORS_READER_SOURCE_H
#define PL_GENERATORS_READER_SOURCE_H

#include <iconv.h>
#include <stddef.h>
#include <stdint.h>

#include "generators/support/error.h"

enum { PL_END_OF_TEXT = -1, PL_SOURCE_CHUNK = 1 << 15 };

typedef struct {
    const char *name; /* for messages; borrowed */
    size_t line;
    int failure; /* the errno of a failed read, which also ends the text */

    const uint8_t *at, *end;
    int descriptor; /* -1 once there is no more to read */
    bool owns_descriptor, begun, after_return;
    iconv_t decoder; /* NULL for UTF-8 */
    size_t raw_count;
    uint8_t raw[PL_SOURCE_CHUNK], text[2 * PL_SOURCE_CHUNK];
} pl_source;

/* The path "-" is standard input. If `text` is not NULL, it is borrowed and read instead, as UTF-8
 * with '\n' line ends, and `path` only names it. Close the source even if this fails. */
bool pl_source_open(pl_source *source, const char *path, const char *text, pl_error *error);

void pl_source_close(pl_source *source);

/* Fails if the text ended because a read did. */
bool pl_source_check(const pl_source *source, pl_error *error);

/* Stores a code point, and returns its length in bytes, 1 to 4. */
size_t pl_encode_utf8(uint32_t code, uint8_t *to);

bool pl_source_refill(pl_source *source);

static inline int pl_source_peek(pl_source *source) {
    return source->at < source->end || pl_source_refill(source) ? *source->at : PL_END_OF_TEXT;
}

static inline int pl_source_next(pl_source *source) {
    int byte = pl_source_peek(source);
    if (byte != PL_END_OF_TEXT) source->at++;
    source->line += byte == '\n';
    return byte;
}

#endif
