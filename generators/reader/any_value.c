/* Reads a value of any shape, in the spelling of JSON or of most languages. */
#include <errno.h>
#include <math.h>
#include <stdio.h>

#include "generators/problem/json.h"
#include "generators/reader/value.h"

enum { DEEPEST = 8, MOST_MIB = 256 };

typedef struct {
    pl_lexer *lexer;
    const char *name;
    pl_characters *json;
    pl_error *error;
} reading;

static bool put(const reading *r, const char *text, size_t length) {
    if (r->json->count >> 20 >= MOST_MIB)
        return pl_fail_here(r->error, r->lexer, "%s is over %d MiB", r->name, MOST_MIB);
    if (!pl_reserve(r->json, length + 1, r->error)) return false;
    *(char *)mempcpy(r->json->items + r->json->count, text, length) = '\0';
    r->json->count += length;
    return true;
}

static bool put_string(const reading *r) {
    if (r->lexer->length >= r->lexer->room)
        return pl_fail_here(r->error, r->lexer, "a string in %s is over %zu bytes", r->name,
                            r->lexer->room - 1);
    bool ok = put(r, "\"", 1);
    for (size_t i = 0; ok && i < r->lexer->length; i++) {
        char text[8];
        ok = put(r, text, pl_json_escape((unsigned char)r->lexer->text[i], text));
    }
    return ok && put(r, "\"", 1);
}

/* A real keeps its spelling, if that is JSON's. */
static bool put_number(const reading *r) {
    const char *text = r->lexer->text, *digits = text + (*text == '-'), *point = strchr(text, '.');
    size_t count = strspn(digits, "0123456789");
    char spelling[40];
    errno = 0;
    if (!digits[count] && count > 18)
        (void)(*text == '-' ? (uint64_t)strtoll(text, NULL, 10) : strtoull(text, NULL, 10));
    if (errno)
        return pl_fail_here(r->error, r->lexer, "%.40s in %s does not fit 64 bits", text, r->name);
    for (; !digits[count] && count > 1 && *digits == '0'; count--) digits++;
    if (!digits[count]) return put(r, "-", *text == '-') && put(r, digits, count);
    if (count > 0 && (!point || (point[1] >= '0' && point[1] <= '9')))
        return put(r, text, r->lexer->length);
    double value = strtod(text, NULL);
    snprintf(spelling, sizeof spelling, "%.17g", value);
    text = isnan(value) ? "NaN" : !isinf(value) ? spelling : value < 0 ? "-Infinity" : "Infinity";
    return put(r, text, strlen(text));
}

static bool read_value(const reading *r, int closing, int depth) {
    pl_lexer *lexer = r->lexer;
    if (!closing && !pl_open_list(lexer, &closing, r->error)) return false;
    if (!closing) {
        if (lexer->kind == PL_TOKEN_STRING) return put_string(r);
        if (lexer->kind == PL_TOKEN_INTEGER || lexer->kind == PL_TOKEN_NUMBER) return put_number(r);
        if (lexer->kind != PL_TOKEN_TRUTH)
            return pl_fail_unexpected(lexer, "a number, true, false, a string or a list", r->name,
                                      r->error);
        return (*lexer->text | ' ') == 't' ? put(r, "true", 4) : put(r, "false", 5);
    }
    if (depth == DEEPEST)
        return pl_fail_here(r->error, lexer, "%s is nested more than %d deep", r->name, DEEPEST);
    if (closing == '}' && pl_lex_at_key(lexer))
        return pl_fail_here(
            r->error, lexer,
            "%s holds an object; only lists of numbers, truths and strings are supported", r->name);
    bool ok = put(r, "[", 1);
    for (bool first = true; ok && lexer->kind != closing; first = false)
        ok = put(r, ",", !first) && read_value(r, 0, depth + 1) &&
             pl_lex_next_item(lexer, closing, r->name, r->error);
    return ok && put(r, "]", 1);
}

bool pl_read_as_json(pl_lexer *lexer, int closing, const char *name, pl_characters *json,
                     pl_error *error) {
    json->count = 0;
    return read_value(&(reading){lexer, name, json, error}, closing, 0);
}
