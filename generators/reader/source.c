#include "generators/reader/source.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

bool pl_source_open(pl_source *source, const char *path, const char *text, pl_error *error) {
    memset(source, 0, offsetof(pl_source, raw));
    source->name = path;
    source->line = 1;
    source->at = source->end = source->text;
    if (text) {
        source->descriptor = -1;
        source->at = (const uint8_t *)text;
        source->end = source->at + strlen(text);
    } else if (strcmp(path, "-") == 0) {
        source->name = "<stdin>";
        source->descriptor = STDIN_FILENO;
    } else {
        source->descriptor = open(path, O_RDONLY | O_CLOEXEC);
        source->owns_descriptor = source->descriptor >= 0;
        if (source->descriptor < 0) source->failure = errno;
    }
    return pl_source_check(source, error);
}

static void end_reading(pl_source *source) {
    if (source->owns_descriptor) close(source->descriptor);
    source->owns_descriptor = false;
    source->descriptor = -1;
}

void pl_source_close(pl_source *source) {
    end_reading(source);
    if (source->decoder) iconv_close(source->decoder);
    source->decoder = NULL;
}

bool pl_source_check(const pl_source *source, pl_error *error) {
    if (!source->failure) return true;
    if (source->failure == EILSEQ)
        return pl_fail_at(error, source->name, source->line, "this is not valid UTF-16");
    return pl_fail(error, PL_BAD_INPUT, "cannot read %s: %s", source->name,
                   strerror(source->failure));
}

size_t pl_encode_utf8(uint32_t code, uint8_t *to) {
    static const uint8_t leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code >>= 6) to[i] = (uint8_t)(0x80 | (code & 0x3f));
    to[0] = (uint8_t)(leads[length] | code);
    return length;
}

static void read_some(pl_source *source) {
    ssize_t count = read(source->descriptor, source->raw + source->raw_count,
                         sizeof source->raw - source->raw_count);
    if (count < 0) source->failure = errno;
    if (count <= 0)
        end_reading(source);
    else
        source->raw_count += (size_t)count;
}

/* UTF-16 has a byte-order mark, or else a zero in its first character. Returns the mark's length.
 */
static size_t begin(pl_source *source) {
    while (source->raw_count < 3 && source->descriptor >= 0) read_some(source);
    uint8_t raw[3] = {1, 1, 1};
    memcpy(raw, source->raw, source->raw_count < 3 ? source->raw_count : 3);
    source->begun = true;
    bool little = memcmp(raw, "\xff\xfe", 2) == 0, big = memcmp(raw, "\xfe\xff", 2) == 0;
    if (little || big || !raw[0] != !raw[1])
        source->decoder = iconv_open("UTF-8", big || !raw[0] ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)source->decoder == -1) {
        source->decoder = NULL;
        source->failure = ELIBACC;
        end_reading(source);
    }
    return little || big ? 2 : memcmp(raw, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

/* Takes the raw bytes from `from`, keeps back part of a character, and returns the text's length.
 */
static size_t decode(pl_source *source, size_t from) {
    char *in = (char *)source->raw + from, *out = (char *)source->text;
    size_t left = source->raw_count - from, room = sizeof source->text;
    if (!source->decoder) {
        out = mempcpy(out, in, left);
        left = 0;
    } else if (iconv(source->decoder, &in, &left, &out, &room) == (size_t)-1 && errno != EINVAL) {
        source->failure = errno;
        end_reading(source);
    }
    memmove(source->raw, in, source->raw_count = left);
    return (size_t)(out - (char *)source->text);
}

static size_t unify_line_ends(pl_source *source, size_t length) {
    if (!source->after_return && !memchr(source->text, '\r', length)) return length;
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        uint8_t byte = source->text[i];
        if (byte != '\n' || !source->after_return)
            source->text[kept++] = byte == '\r' ? '\n' : byte;
        source->after_return = byte == '\r';
    }
    return kept;
}

bool pl_source_refill(pl_source *source) {
    while (source->descriptor >= 0) {
        size_t from = 0;
        if (!source->begun)
            from = begin(source);
        else
            read_some(source);
        source->at = source->text;
        source->end = source->text + unify_line_ends(source, decode(source, from));
        if (source->at < source->end) return true;
    }
    return false;
}
