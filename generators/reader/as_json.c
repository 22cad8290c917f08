/* Spells a value of any shape as compact JSON. */
#include <math.h>
#include <stdio.h>

#include "generators/problem/json.h"
#include "generators/reader/syntax.h"

enum { DEEPEST = 8, MOST_MIB = 256 };

typedef struct {
    pl_lexer *lexer;
    const char *name;
    pl_characters *json;
    bool may_have_blanks, after_blank;
} spelling;

static bool put(const spelling *s, const char *text, size_t length) {
    if (s->json->count >> 20 >= MOST_MIB)
        return pl_fail_here(s->lexer, "%s is over %d MiB", s->name, MOST_MIB);
    return pl_append_text(s->json, text, length, s->lexer->error);
}

static bool put_string(const spelling *s, const pl_token *at) {
    bool ok = put(s, "\"", 1);
    for (size_t i = 0; ok && i < at->length; i++) {
        char text[8];
        ok = put(s, text, pl_json_escape((unsigned char)at->text[i], text));
    }
    return ok && put(s, "\"", 1);
}

/* A real keeps its spelling, if that is JSON's. */
static bool put_number(const spelling *s, const pl_token *at) {
    const char *text = at->text, *digits = text + (*text == '-'), *point = strchr(text, '.');
    size_t count = strspn(digits, "0123456789");
    if (!digits[count] && count > 1 && *digits == '0')
        return pl_fail_here(s->lexer,
                            "%.40s in %s begins with a zero, so it may not be decimal; write it "
                            "without, or in quotes",
                            text, s->name);
    if (count > 0 && (!point || (point[1] >= '0' && point[1] <= '9')))
        return put(s, text, at->length);
    double value = strtod(text, NULL);
    char finite[40];
    snprintf(finite, sizeof finite, "%.17g", value);
    text = isnan(value) ? "NaN" : !isinf(value) ? finite : value < 0 ? "-Infinity" : "Infinity";
    return put(s, text, strlen(text));
}

static bool put_piece(void *context, pl_piece piece, int depth) {
    spelling *s = context;
    const pl_token *at = s->lexer->at;
    if (piece != PL_CLOSING && s->after_blank && !pl_is_word(at, "_"))
        return pl_fail_unexpected(s->lexer, "only blanks after a blank", s->name);
    s->after_blank = s->may_have_blanks && pl_is_word(at, "_");
    if (s->after_blank) return true;
    if (piece == PL_CLOSING) return put(s, "]", 1);
    bool follows_an_item = s->json->count > 0 && s->json->items[s->json->count - 1] != '[';
    if (follows_an_item && !put(s, ",", 1)) return false;
    if (piece == PL_OPENING && depth == DEEPEST)
        return pl_fail_here(s->lexer, "%s is nested more than %d deep", s->name, DEEPEST);
    if (piece == PL_OPENING) return put(s, "[", 1);
    if (at->kind == PL_TOKEN_STRING) return put_string(s, at);
    if (at->kind == PL_TOKEN_INTEGER || at->kind == PL_TOKEN_NUMBER) return put_number(s, at);
    if (at->kind == PL_TOKEN_NULL) return put(s, "null", 4);
    if (at->kind != PL_TOKEN_TRUTH)
        return pl_fail_unexpected(s->lexer, "a number, true, false, a string or a list", s->name);
    return (*at->text | ' ') == 't' ? put(s, "true", 4) : put(s, "false", 5);
}

bool pl_read_as_json(pl_lexer *lexer, const char *name, pl_characters *json) {
    json->count = 0;
    return pl_walk_value(lexer, name, put_piece, &(spelling){lexer, name, .json = json});
}

/* Past its name, if it has one. NULL if no value begins here. */
static pl_token *part_at(pl_token *token) {
    if (token->kind == PL_TOKEN_WORD && pl_after(token)->kind == '=') token = pl_after(token->next);
    return pl_is_scalar(token) || pl_list_opening(token) ? token : NULL;
}

bool pl_read_parts_as_json(pl_lexer *lexer, const char *name, pl_characters *json) {
    spelling s = {lexer, name, json, .may_have_blanks = true};
    size_t parts = json->count = 0;
    pl_token *part = part_at(lexer->at);
    if (!part) return pl_fail_unexpected(lexer, "a value", name);
    if (!put(&s, "[", 1)) return false;
    for (; part; parts++) {
        pl_move_to(lexer, part);
        if (!pl_walk_value(lexer, name, put_piece, &s)) return false;
        pl_token *comma = pl_after(lexer->at);
        part = comma->kind == ',' && !pl_after(comma)->starts_line ? part_at(comma->next) : NULL;
    }
    if (parts == 1) memmove(json->items, json->items + 1, json->count--);
    return parts == 1 || put(&s, "]", 1);
}
