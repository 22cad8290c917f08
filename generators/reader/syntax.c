#include "generators/reader/syntax.h"

#include "support/names.h"

enum { DEEPEST_NESTING = 64, LONGEST_TYPE = 12 };

static bool is_type_word(const pl_token *token) {
    static const pl_names words = {{"new",           "int",     "i32",    "char",    "byte",
                                    "string",        "String",  "vec",    "vector",  "std",
                                    "Arrays.asList", "List.of", "listOf", "arrayOf", "intArrayOf",
                                    "long",          "double",  "float",  "boolean", "bool"},
                                   20};
    return token->kind == PL_TOKEN_WORD && pl_names_have(&words, token->text.items);
}

pl_token *pl_past_indices(pl_lexer *lexer, pl_token *name) {
    pl_token *token = pl_after(lexer, name);
    bool is_inside = false;
    for (int i = 0; i < LONGEST_TYPE && !token->starts_line && (is_inside || token->kind == '[');
         i++) {
        is_inside = token->kind != ']';
        token = pl_after(lexer, token);
    }
    return token;
}

pl_token *pl_list_opening(pl_lexer *lexer, pl_token *token) {
    for (int in_type = 0; in_type < LONGEST_TYPE; in_type++, token = pl_next(lexer, token)) {
        if (token->kind == '[' && pl_after(lexer, token)->kind == ']') {
            const pl_token *rest = pl_after(lexer, token->next);
            bool goes_on = rest->kind == '[' || rest->kind == '{' || is_type_word(rest) ||
                           (in_type && rest->kind == PL_TOKEN_WORD);
            if (rest->starts_line || rest->in_comment != token->in_comment || !goes_on)
                return token;
            token = token->next;
        } else if (pl_closing_mark(token->kind)) {
            return token;
        } else if (!is_type_word(token) &&
                   !(in_type && (token->kind == '!' || token->kind == '>' || token->kind == ':'))) {
            break;
        }
    }
    return NULL;
}

int pl_enter_list(pl_lexer *lexer) {
    pl_token *opening = pl_list_opening(lexer, lexer->at);
    if (!opening) return 0;
    int closing = pl_closing_mark(opening->kind);
    pl_move_to(lexer, pl_next(lexer, opening));
    return closing;
}

bool pl_begins_value(pl_lexer *lexer, pl_token *token) {
    for (int depth = 0; depth < DEEPEST_NESTING && !pl_is_scalar(token); depth++) {
        pl_token *opening = pl_list_opening(lexer, token);
        if (!opening) return depth > 0 && token->kind == PL_TOKEN_END;
        token = pl_next(lexer, opening);
        if (token->kind == pl_closing_mark(opening->kind)) break;
    }
    return true;
}

bool pl_begins_object(pl_lexer *lexer, pl_token *token) {
    if (token->kind != '{') return false;
    pl_token *key = pl_next(lexer, token);
    return (key->kind == PL_TOKEN_STRING || key->kind == PL_TOKEN_WORD) &&
           pl_after(lexer, key)->kind == ':';
}

void pl_error_unexpected(const pl_lexer *lexer, const char *wanted, const char *inside,
                         pl_error *error) {
    const pl_token *at = lexer->at;
    char quote = at->kind == PL_TOKEN_STRING ? '"' : '\'';
    if (at->kind == PL_TOKEN_END)
        (void)pl_fail_here(error, lexer, "the file ends inside %s", inside);
    else if (at->kind == PL_TOKEN_BROKEN_STRING)
        (void)pl_fail_here(error, lexer, "a string has no closing quote, or a bad escape, in %s",
                           inside);
    else
        (void)pl_fail_here(error, lexer, "expected %s in %s, but found %c%.40s%c", wanted, inside,
                           quote, at->text.items, quote);
}

bool pl_next_item(pl_lexer *lexer, int closing, const char *inside, pl_error *error) {
    pl_step(lexer);
    if (lexer->at->kind == closing) return true;
    if (lexer->at->kind != ',') {
        char wanted[] = "',' or '?'";
        *strchr(wanted, '?') = (char)closing;
        return pl_fail_unexpected(lexer, wanted, inside, error);
    }
    /* A comma before the close is not JSON, but can mean only one thing. */
    pl_step(lexer);
    return true;
}

bool pl_pass_key(pl_lexer *lexer, const char *inside, pl_error *error) {
    if (lexer->at->kind != PL_TOKEN_STRING && lexer->at->kind != PL_TOKEN_WORD)
        return pl_fail_unexpected(lexer, "a key", inside, error);
    pl_step(lexer);
    if (lexer->at->kind != ':') return pl_fail_unexpected(lexer, "':'", inside, error);
    pl_step(lexer);
    return true;
}

static bool skip_nested(pl_lexer *lexer, int depth, const char *inside, pl_error *error) {
    int closing = pl_closing_mark(lexer->at->kind);
    if (!closing)
        return (pl_is_scalar(lexer->at) && lexer->at->kind != PL_TOKEN_BROKEN_STRING) ||
               pl_fail_unexpected(lexer, "a value", inside, error);
    if (depth == DEEPEST_NESTING)
        return pl_fail_here(error, lexer, "%s is nested more than %d deep", inside, depth);
    bool has_keys = pl_begins_object(lexer, lexer->at);
    for (pl_step(lexer); lexer->at->kind != closing;)
        if ((has_keys && !pl_pass_key(lexer, inside, error)) ||
            !skip_nested(lexer, depth + 1, inside, error) ||
            !pl_next_item(lexer, closing, inside, error))
            return false;
    return true;
}

bool pl_skip_value(pl_lexer *lexer, const char *inside, pl_error *error) {
    return skip_nested(lexer, 0, inside, error);
}
