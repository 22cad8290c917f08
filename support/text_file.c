#include "support/text_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

bool pl_text_file_open(pl_text_file *file, const char *path, const char *text, pl_error *error) {
    memset(file, 0, offsetof(pl_text_file, raw));
    file->name = path;
    file->line = 1;
    file->at = file->end = file->text;
    if (text) {
        file->descriptor = -1;
        file->at = (const uint8_t *)text;
        file->end = file->at + strlen(text);
    } else if (strcmp(path, "-") == 0) {
        file->name = "<stdin>";
        file->descriptor = STDIN_FILENO;
    } else {
        file->descriptor = open(path, O_RDONLY | O_CLOEXEC);
        file->owns_descriptor = file->descriptor >= 0;
        if (file->descriptor < 0) file->failure = errno;
    }
    return pl_text_file_check(file, error);
}

static void end_reading(pl_text_file *file) {
    if (file->owns_descriptor) close(file->descriptor);
    file->owns_descriptor = false;
    file->descriptor = -1;
}

void pl_text_file_close(pl_text_file *file) {
    end_reading(file);
    if (file->decoder) iconv_close(file->decoder);
    file->decoder = NULL;
}

bool pl_text_file_check(const pl_text_file *file, pl_error *error) {
    if (!file->failure) return true;
    if (file->failure == EILSEQ)
        return pl_fail_at(error, file->name, file->line, "this is not valid UTF-16");
    return pl_fail(error, PL_BAD_INPUT, "cannot read %s: %s", file->name, strerror(file->failure));
}

size_t pl_encode_utf8(uint32_t code, uint8_t *to) {
    static const uint8_t leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code >>= 6) to[i] = (uint8_t)(0x80 | (code & 0x3f));
    to[0] = (uint8_t)(leads[length] | code);
    return length;
}

size_t pl_decode_utf8(const char *text, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t lead = *code = (uint8_t)*text;
    if (lead < 0x80) return 1;
    if (lead < 0xc0 || lead > 0xf4) return 0;
    size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        *code = *code << 6 | (text[i] & 0x3f);
    }
    bool is_surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code >= least[length] && *code <= 0x10ffff && !is_surrogate ? length : 0;
}

static void read_some(pl_text_file *file) {
    ssize_t count =
        read(file->descriptor, file->raw + file->raw_count, sizeof file->raw - file->raw_count);
    if (count < 0) file->failure = errno;
    if (count <= 0)
        end_reading(file);
    else
        file->raw_count += (size_t)count;
}

/* UTF-16 has a byte-order mark, or else a zero in its first character. Returns the mark's length.
 */
static size_t begin(pl_text_file *file) {
    while (file->raw_count < 3 && file->descriptor >= 0) read_some(file);
    uint8_t raw[3] = {1, 1, 1};
    memcpy(raw, file->raw, file->raw_count < 3 ? file->raw_count : 3);
    file->begun = true;
    bool little = memcmp(raw, "\xff\xfe", 2) == 0, big = memcmp(raw, "\xfe\xff", 2) == 0;
    if (little || big || !raw[0] != !raw[1])
        file->decoder = iconv_open("UTF-8", big || !raw[0] ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)file->decoder == -1) {
        file->decoder = NULL;
        file->failure = ELIBACC;
        end_reading(file);
    }
    return little || big ? 2 : memcmp(raw, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

/* Takes the raw bytes from `from`, keeps back part of a character, and returns the text's length.
 */
static size_t decode(pl_text_file *file, size_t from, uint8_t *text) {
    char *in = (char *)file->raw + from, *out = (char *)text;
    size_t left = file->raw_count - from, room = sizeof file->text - (size_t)(text - file->text);
    if (!file->decoder) {
        out = mempcpy(out, in, left);
        left = 0;
    } else if (iconv(file->decoder, &in, &left, &out, &room) == (size_t)-1 && errno != EINVAL) {
        file->failure = errno;
        end_reading(file);
    }
    memmove(file->raw, in, file->raw_count = left);
    return (size_t)(out - (char *)text);
}

static size_t unify_line_ends(pl_text_file *file, uint8_t *text, size_t length) {
    if (!file->after_return && !memchr(text, '\r', length)) return length;
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        uint8_t byte = text[i];
        if (byte != '\n' || !file->after_return) text[kept++] = byte == '\r' ? '\n' : byte;
        file->after_return = byte == '\r';
    }
    return kept;
}

bool pl_text_file_refill(pl_text_file *file) {
    while (file->descriptor >= 0) {
        size_t from = 0;
        if (!file->begun)
            from = begin(file);
        else
            read_some(file);
        size_t unread = (size_t)(file->end - file->at);
        file->at = memmove(file->text, file->at, unread);
        uint8_t *added = file->text + unread;
        file->end = added + unify_line_ends(file, added, decode(file, from, added));
        if (file->end > added) return true;
    }
    return false;
}

char *pl_text_file_look(pl_text_file *file) {
    while (file->end - file->at < PL_TEXT_AHEAD && pl_text_file_refill(file)) continue;
    size_t count =
        file->end - file->at < PL_TEXT_AHEAD ? (size_t)(file->end - file->at) : PL_TEXT_AHEAD - 1;
    memcpy(file->ahead, file->at, count);
    file->ahead[count] = '\0';
    return file->ahead;
}
