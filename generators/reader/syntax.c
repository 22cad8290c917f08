#include "generators/reader/syntax.h"

enum { DEEPEST_NESTING = 64, LONGEST_TYPE = 12 };

int pl_closing_mark(const pl_token *token) {
    return token->kind == '[' ? ']' : token->kind == '{' ? '}' : token->kind == '(' ? ')' : 0;
}

static bool is_type_word(const pl_token *token) {
    return pl_is_word(token, "new int i32 char byte string String vec vector std Arrays.asList "
                             "List.of listOf arrayOf intArrayOf long double float boolean bool");
}

pl_token *pl_past_indices(pl_token *name) {
    pl_token *token = pl_after(name);
    bool is_inside = false;
    for (int i = 0; i < LONGEST_TYPE && !token->starts_line; i++, token = pl_after(token)) {
        if (!is_inside && token->kind != '[') break;
        is_inside = token->kind != ']';
    }
    return token;
}

/* A `[]` that is part of a type, and so no empty list. */
static bool marks_an_array(pl_token *token, bool in_type) {
    if (token->kind != '[' || pl_after(token)->kind != ']') return false;
    const pl_token *rest = pl_after(token->next);
    if (rest->starts_line || rest->in_comment != token->in_comment) return false;
    return rest->kind == '[' || rest->kind == '{' || is_type_word(rest) ||
           (in_type && rest->kind == PL_TOKEN_WORD);
}

pl_token *pl_list_opening(pl_token *token) {
    for (int i = 0; i < LONGEST_TYPE && !pl_is_scalar(token); i++, token = pl_next(token)) {
        bool joins_words =
            i > 0 && (token->kind == '!' || token->kind == '>' || token->kind == ':');
        if (marks_an_array(token, i > 0))
            token = token->next;
        else if (is_type_word(token) && pl_after(token)->kind == '[' &&
                 !marks_an_array(token->next, true))
            break; /* `new int[3]` has only a length */
        else if (!is_type_word(token) && !joins_words)
            return pl_closing_mark(token) ? token : NULL;
    }
    return NULL;
}

bool pl_begins_value(pl_token *token) {
    for (int depth = 0; depth < DEEPEST_NESTING && !pl_is_scalar(token); depth++) {
        pl_token *opening = pl_list_opening(token);
        if (!opening) return depth > 0 && token->kind == PL_TOKEN_END;
        token = pl_next(opening);
        if (token->kind == pl_closing_mark(opening)) break;
    }
    return true;
}

bool pl_begins_object(pl_token *token) {
    if (token->kind != '{') return false;
    pl_token *key = pl_next(token);
    return (key->kind == PL_TOKEN_STRING || key->kind == PL_TOKEN_WORD) &&
           pl_after(key)->kind == ':';
}

bool pl_fail_unexpected(const pl_lexer *lexer, const char *wanted, const char *name) {
    const pl_token *at = lexer->at;
    char quote = at->kind == PL_TOKEN_STRING ? '"' : '\'';
    if (at->kind == PL_TOKEN_END) return pl_fail_here(lexer, "the file ends inside %s", name);
    if (at->kind == PL_TOKEN_BROKEN_STRING)
        return pl_fail_here(lexer, "a string has no closing quote, or a bad escape, in %s", name);
    return pl_fail_here(lexer, "expected %s in %s, but found %c%.40s%c", wanted, name, quote,
                        at->text, quote);
}

bool pl_next_item(pl_lexer *lexer, int closing, const char *name) {
    pl_step(lexer);
    if (lexer->at->kind == closing) return true;
    if (lexer->at->kind != ',') {
        char wanted[] = "',' or '?'";
        *strchr(wanted, '?') = (char)closing;
        return pl_fail_unexpected(lexer, wanted, name);
    }
    /* A comma before the close is not JSON, but can mean only one thing. */
    pl_step(lexer);
    return true;
}

bool pl_pass_key(pl_lexer *lexer, const char *name) {
    if (lexer->at->kind != PL_TOKEN_STRING && lexer->at->kind != PL_TOKEN_WORD)
        return pl_fail_unexpected(lexer, "a key", name);
    pl_step(lexer);
    if (lexer->at->kind != ':') return pl_fail_unexpected(lexer, "':'", name);
    pl_step(lexer);
    return true;
}

static bool walk(pl_lexer *lexer, const char *name, pl_visitor *visit, void *context, int depth) {
    pl_token *opening = pl_list_opening(lexer->at);
    if (!opening && visit) return visit(context, PL_ITEM, depth);
    if (!opening)
        return (pl_is_scalar(lexer->at) && lexer->at->kind != PL_TOKEN_BROKEN_STRING) ||
               pl_fail_unexpected(lexer, "a value", name);
    bool has_keys = pl_begins_object(opening);
    int closing = pl_closing_mark(opening);
    if (has_keys && visit)
        return pl_fail_here(lexer, "%s holds an object, which is not supported", name);
    if (depth == DEEPEST_NESTING)
        return pl_fail_here(lexer, "%s is nested more than %d deep", name, depth);
    if (visit && !visit(context, PL_OPENING, depth)) return false;
    for (pl_move_to(lexer, pl_next(opening)); lexer->at->kind != closing;) {
        if (has_keys && !pl_pass_key(lexer, name)) return false;
        if (!walk(lexer, name, visit, context, depth + 1) || !pl_next_item(lexer, closing, name))
            return false;
    }
    return !visit || visit(context, PL_CLOSING, depth);
}

bool pl_walk_value(pl_lexer *lexer, const char *name, pl_visitor *visit, void *context) {
    return walk(lexer, name, visit, context, 0);
}
