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

void pl_source_close(pl_source *source) {
    if (source->owns_descriptor) close(source->descriptor);
    source->owns_descriptor = false;
    source->descriptor = -1;
}

bool pl_source_check(const pl_source *source, pl_error *error) {
    if (!source->failure) return true;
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
        pl_source_close(source);
    else
        source->raw_count += (size_t)count;
}

/* Returns the length of the byte-order mark. Without one, a zero byte gives UTF-16 away. */
static size_t detect_encoding(pl_source *source) {
    while (source->raw_count < 3 && source->descriptor >= 0) read_some(source);
    const uint8_t *raw = source->raw;
    source->encoding = PL_UTF8;
    if (source->raw_count < 2) return 0;
    if (source->raw_count >= 3 && memcmp(raw, "\xef\xbb\xbf", 3) == 0) return 3;
    bool little = raw[0] == 0xff && raw[1] == 0xfe, big = raw[0] == 0xfe && raw[1] == 0xff;
    if (little || (raw[0] && !raw[1])) source->encoding = PL_UTF16_LITTLE;
    if (big || (!raw[0] && raw[1])) source->encoding = PL_UTF16_BIG;
    return little || big ? 2 : 0;
}

/* Decodes the raw bytes from `from`, keeps back half a UTF-16 unit, and returns the length. */
static size_t decode(pl_source *source, size_t from) {
    size_t length = 0;
    if (source->encoding == PL_UTF8) {
        length = source->raw_count - from;
        memcpy(source->text, source->raw + from, length);
        source->raw_count = 0;
        return length;
    }
    size_t high = source->encoding == PL_UTF16_LITTLE;
    for (; from + 2 <= source->raw_count; from += 2) {
        uint32_t code = (uint32_t)source->raw[from + high] << 8 | source->raw[from + 1 - high];
        uint32_t pending = source->high_surrogate;
        source->high_surrogate = code >> 10 == 0x36 ? code : 0;
        if (pending && code >> 10 == 0x37)
            code = 0x10000 + ((pending & 0x3ff) << 10 | (code & 0x3ff));
        if (!source->high_surrogate) length += pl_encode_utf8(code, source->text + length);
    }
    source->raw_count -= from;
    if (source->raw_count) source->raw[0] = source->raw[from];
    return length;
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
        if (source->encoding == PL_UNDETECTED)
            from = detect_encoding(source);
        else
            read_some(source);
        source->at = source->text;
        source->end = source->text + unify_line_ends(source, decode(source, from));
        if (source->at < source->end) return true;
    }
    return false;
}
