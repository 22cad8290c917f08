/* How lists and objects are spelt, in JSON and in most languages. */
#ifndef PL_GENERATORS_READER_SYNTAX_H
#define PL_GENERATORS_READER_SYNTAX_H

#include "generators/reader/lexer.h"

/* The mark that closes this one, or 0 if it opens nothing. */
static inline int pl_closing_mark(int kind) {
    return kind == '[' ? ']' : kind == '{' ? '}' : kind == '(' ? ')' : 0;
}

/* The token after a name and any `[2][2]` that it has. */
pl_token *pl_past_indices(pl_lexer *lexer, pl_token *name);

/* The opening mark of the list that begins here, past the type in `new int[][]{...}`,
 * `[]string{...}` or `vec![...]`. NULL if none does. */
pl_token *pl_list_opening(pl_lexer *lexer, pl_token *token);

/* Moves to the first token inside the list that begins here, and returns its closing mark; or 0. */
int pl_enter_list(pl_lexer *lexer);

/* Whether a value is written out here. `[x, y]` is none. */
bool pl_begins_value(pl_lexer *lexer, pl_token *token);
bool pl_begins_object(pl_lexer *lexer, pl_token *token);

/* Says that `wanted` should stand where the present token does, inside the thing named. */
void pl_error_unexpected(const pl_lexer *lexer, const char *wanted, const char *inside,
                         pl_error *error);
#define pl_fail_unexpected(...) (pl_error_unexpected(__VA_ARGS__), false)

/* Steps from the last token of an item in a list or an object to the first of the next, or else to
 * the closing mark. */
bool pl_next_item(pl_lexer *lexer, int closing, const char *inside, pl_error *error);

/* Steps from a key to the first token of its value. */
bool pl_pass_key(pl_lexer *lexer, const char *inside, pl_error *error);

/* Moves to the last token of the JSON value that begins here, checking it and keeping nothing. */
bool pl_skip_value(pl_lexer *lexer, const char *inside, pl_error *error);

#endif
