/* Reads a value of any shape, in the spelling of JSON or of most languages. */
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
    bool has_blanks;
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
    bool ok = put(r, "\"", 1);
    for (size_t i = 0; ok && i < r->lexer->at->text.count; i++) {
        char text[8];
        ok = put(r, text, pl_json_escape((unsigned char)r->lexer->at->text.items[i], text));
    }
    return ok && put(r, "\"", 1);
}

/* A real keeps its spelling, if that is JSON's. */
static bool put_number(const reading *r) {
    const char *text = r->lexer->at->text.items, *digits = text + (*text == '-'),
               *point = strchr(text, '.');
    size_t count = strspn(digits, "0123456789");
    char spelling[40];
    if (!digits[count] && count > 1 && *digits == '0')
        return pl_fail_here(r->error, r->lexer,
                            "%.40s in %s begins with a zero, so it may not be decimal; write it "
                            "without, or in quotes",
                            text, r->name);
    if (count > 0 && (!point || (point[1] >= '0' && point[1] <= '9')))
        return put(r, text, r->lexer->at->text.count);
    double value = strtod(text, NULL);
    snprintf(spelling, sizeof spelling, "%.17g", value);
    text = isnan(value) ? "NaN" : !isinf(value) ? spelling : value < 0 ? "-Infinity" : "Infinity";
    return put(r, text, strlen(text));
}

static bool read_scalar(const reading *r) {
    const pl_token *at = r->lexer->at;
    if (at->kind == PL_TOKEN_STRING) return put_string(r);
    if (at->kind == PL_TOKEN_INTEGER || at->kind == PL_TOKEN_NUMBER) return put_number(r);
    if (at->kind == PL_TOKEN_NULL) return put(r, "null", 4);
    if (at->kind != PL_TOKEN_TRUTH)
        return pl_fail_unexpected(r->lexer, "a number, true, false, a string or a list", r->name,
                                  r->error);
    return (*at->text.items | ' ') == 't' ? put(r, "true", 4) : put(r, "false", 5);
}

static bool read_value(const reading *r, int depth) {
    pl_lexer *lexer = r->lexer;
    if (pl_begins_object(lexer, lexer->at))
        return pl_fail_here(
            r->error, lexer,
            "%s holds an object; only lists of numbers, truths and strings are supported", r->name);
    int closing = pl_enter_list(lexer);
    if (!closing) return read_scalar(r);
    if (depth == DEEPEST)
        return pl_fail_here(r->error, lexer, "%s is nested more than %d deep", r->name, DEEPEST);
    bool ok = put(r, "[", 1), is_blank = false;
    for (bool first = true; ok && lexer->at->kind != closing; first = false) {
        is_blank |= r->has_blanks && pl_is_word(lexer->at, "_");
        if (!is_blank)
            ok = put(r, ",", !first) && read_value(r, depth + 1);
        else if (!pl_is_word(lexer->at, "_"))
            return pl_fail_unexpected(lexer, "only blanks after a blank", r->name, r->error);
        ok = ok && pl_next_item(lexer, closing, r->name, r->error);
    }
    return ok && put(r, "]", 1);
}

bool pl_read_as_json(pl_lexer *lexer, const char *name, pl_characters *json, pl_error *error) {
    return read_value(&(reading){lexer, name, json, error, false}, 0);
}

/* Past its name, if it has one. NULL if no value begins here. */
static pl_token *part_at(pl_lexer *lexer, pl_token *token) {
    if (token->kind == PL_TOKEN_WORD && pl_after(lexer, token)->kind == '=')
        token = pl_after(lexer, token->next);
    return pl_is_scalar(token) || pl_list_opening(lexer, token) ? token : NULL;
}

bool pl_read_parts_as_json(pl_lexer *lexer, const char *name, pl_characters *json,
                           pl_error *error) {
    const reading r = {lexer, name, json, error, .has_blanks = true};
    size_t parts = 0;
    pl_token *part = part_at(lexer, lexer->at);
    if (!part) return pl_fail_unexpected(lexer, "a value", name, error);
    for (; part; parts++) {
        pl_move_to(lexer, part);
        if (!put(&r, parts > 0 ? "," : "[", 1) || !read_value(&r, 0)) return false;
        pl_token *comma = pl_after(lexer, lexer->at);
        bool goes_on = comma->kind == ',' && !pl_after(lexer, comma)->starts_line;
        part = goes_on ? part_at(lexer, comma->next) : NULL;
    }
    if (parts == 1) memmove(json->items, json->items + 1, json->count--);
    return parts == 1 || put(&r, "]", 1);
}
