/* A text file as a stream of UTF-8 bytes with line numbers, whatever saved it.
 *
 * Drops a byte-order mark, decodes UTF-16, and turns every kind of line end into '\n'. */
#ifndef PL_SUPPORT_TEXT_FILE_H
#define PL_SUPPORT_TEXT_FILE_H

#include <iconv.h>
#include <stddef.h>
#include <stdint.h>

#include "support/error.h"

enum { PL_END_OF_TEXT = -1, PL_TEXT_CHUNK = 1 << 15, PL_TEXT_AHEAD = 12 };

typedef struct {
    const char *name; /* for messages; borrowed */
    size_t line;
    int failure; /* the errno of a failed read, which also ends the text */

    const uint8_t *at, *end;
    int descriptor; /* -1 once there is no more to read */
    bool owns_descriptor, begun, after_return;
    iconv_t decoder; /* NULL for UTF-8 */
    char ahead[PL_TEXT_AHEAD];
    size_t raw_count;
    uint8_t raw[PL_TEXT_CHUNK], text[2 * PL_TEXT_CHUNK];
} pl_text_file;

/* The path "-" is standard input. If `text` is not NULL, it is borrowed and read instead, as UTF-8
 * with '\n' line ends, and `path` only names it. Close the file even if this fails. */
bool pl_text_file_open(pl_text_file *file, const char *path, const char *text, pl_error *error);

void pl_text_file_close(pl_text_file *file);

/* Fails if the text ended because a read did. */
bool pl_text_file_check(const pl_text_file *file, pl_error *error);

/* Stores a code point, and returns its length in bytes, 1 to 4. */
size_t pl_encode_utf8(uint32_t code, uint8_t *to);

/* The reverse. Returns 0 if no valid character begins here. */
size_t pl_decode_utf8(const char *text, uint32_t *code);

bool pl_text_file_refill(pl_text_file *file);

/* A copy of the next few bytes, with a terminator, until the next call. Does not move on. */
char *pl_text_file_look(pl_text_file *file);

static inline int pl_text_file_peek(pl_text_file *file) {
    return file->at < file->end || pl_text_file_refill(file) ? *file->at : PL_END_OF_TEXT;
}

static inline int pl_text_file_next(pl_text_file *file) {
    int byte = pl_text_file_peek(file);
    if (byte != PL_END_OF_TEXT) file->at++;
    file->line += byte == '\n';
    return byte;
}

#endif
