#include "bench/system/text.h"

#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "support/text_file.h"

static bool continues(char byte) {
    return (byte & 0xc0) == 0x80;
}

void pl_mend_utf8(char *text) {
    while (*text) {
        size_t length = pl_decode_utf8(text, &(uint32_t){0});
        if (length == 0) *text = '?';
        text += length;
    }
}

bool pl_is_utf8(const char *bytes, size_t length) {
    for (size_t at = 0, own; at < length; at += own) {
        char next[4] = {0};
        memcpy(next, bytes + at, length - at < sizeof next ? length - at : sizeof next);
        own = pl_decode_utf8(next, &(uint32_t){0});
        if (own == 0) return false;
    }
    return true;
}

void pl_make_printable(char *text) {
    pl_mend_utf8(text);
    for (; *text; text++)
        if ((uint8_t)*text < ' ' || *text == 0x7f) *text = '?';
}

const char *pl_printable(const char *text) {
    char *printable = pl_copy_of(text);
    pl_make_printable(printable);
    return printable;
}

json_t *pl_json_text(const char *text) {
    char *mended = strdup(text);
    if (mended) pl_mend_utf8(mended);
    json_t *string = json_string(mended);
    free(mended);
    return string;
}

const char *pl_text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double pl_number_in(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

void pl_print_xml(const char *text, size_t length, FILE *out) {
    for (const char *at = pl_printable(pl_text("%.*s", (int)strnlen(text, length), text)); *at;
         at++)
        fprintf(out, strchr("<>&\"", *at) ? "&#%d;" : "%c", *at);
}

void pl_print_quoted(const char *word, FILE *out) {
    fputc('\'', out);
    for (; *word; word++) fprintf(out, *word == '\'' ? "'\\''" : "%c", *word);
    fputc('\'', out);
}

const char *pl_file_name_from(const char *text) {
    char *name = pl_copy_of(pl_text("%.127s", text));
    for (char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at) && *at != '_' && (*at != '.' || at == name)) *at = '-';
    return name;
}

bool pl_same_text(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

/* Of a terminal's control sequence, such as one for a colour; or 0. */
static size_t control_bytes(const char *at) {
    if (at[0] != '\033' || at[1] != '[') return 0;
    size_t length = 2 + strspn(at + 2, "0123456789;?");
    return isalpha((unsigned char)at[length]) ? length + 1 : 0;
}

/* A program that shows its progress writes one line again and again. */
void pl_keep_what_shows(char *output, size_t bytes) {
    output[bytes] = '\0';
    char *line = output, *cursor = output, *end = output;
    for (const char *at = output; at < output + bytes; at++) {
        size_t control = control_bytes(at);
        if (control > 0) {
            at += control - 1;
            if (*at == 'K') end = cursor;
        } else if (*at == '\r') {
            cursor = line;
        } else if (*at == '\n') {
            *end++ = '\n';
            line = cursor = end;
        } else {
            *cursor++ = (char)(*at ? *at : '?');
            if (cursor > end) end = cursor;
        }
    }
    *end = '\0';
    pl_mend_utf8(output);
}

size_t pl_character_count(const char *text) {
    size_t count = 0;
    for (; *text; text++) count += !continues(*text);
    return count;
}

uint64_t pl_hash_text(const char *text, uint64_t hash) {
    return XXH3_64bits_withSeed(text, strlen(text) + 1, hash);
}

const char *pl_escaped(const char *text, const char *special, char escape) {
    char *escaped = pl_keep_zeros(2 * strlen(text) + 1, 1), *end = escaped;
    for (; *text; text++) {
        if (strchr(special, *text)) *end++ = escape;
        *end++ = *text;
    }
    return escaped;
}

const char *pl_shortened(const char *text, size_t bytes) {
    if (strlen(text) <= bytes + strlen("…")) return text;
    while (bytes > 0 && (text[bytes] & 0xc0) == 0x80) bytes--;
    return pl_text("%.*s…", (int)bytes, text);
}
