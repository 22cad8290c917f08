/* How values are spelt, in JSON and in most languages. What reads one goes from its first token to
 * its last, and `name` is for messages. */
#ifndef PL_GENERATORS_READER_SYNTAX_H
#define PL_GENERATORS_READER_SYNTAX_H

#include "generators/reader/lexer.h"
#include "generators/reader/record.h"

int pl_closing_mark(const pl_token *token); /* 0 if it opens nothing */

/* The token after a name and any `[2][2]` that it has. */
pl_token *pl_past_indices(pl_token *name);

/* The opening mark of the list that begins here, past the type in `new int[][]{...}`,
 * `[]string{...}` or `vec![...]`. NULL if none does. */
pl_token *pl_list_opening(pl_token *token);

/* Whether a value is written out here. `[x, y]` is none. */
bool pl_begins_value(pl_token *token);
bool pl_begins_object(pl_token *token);

/* Says that `wanted` should stand where the present token does, and gives false. */
bool pl_fail_unexpected(const pl_lexer *lexer, const char *wanted, const char *name);

/* Steps from the last token of an item in a list or an object to the first of the next, or else to
 * the closing mark. */
bool pl_next_item(pl_lexer *lexer, int closing, const char *name);

/* Steps from a key to the first token of its value. */
bool pl_pass_key(pl_lexer *lexer, const char *name);

/* Visits each piece of a value while that is the present token. `depth` counts the lists around it.
 * With no visitor, this only checks the value, which may then hold objects. */
typedef enum { PL_ITEM, PL_OPENING, PL_CLOSING } pl_piece;
typedef bool pl_visitor(void *context, pl_piece piece, int depth);
bool pl_walk_value(pl_lexer *lexer, const char *name, pl_visitor *visit, void *context);

/* For a puzzle. `value` starts as zeros but for its name, file and line. */
bool pl_read_rectangle(pl_lexer *lexer, pl_field field, pl_value *value);

/* As the text of generators/problem/json.h, with a terminator. The second takes an answer such as
 * `2, nums = [3,7,_]` too. That becomes the list of its parts, less the blanks. */
bool pl_read_as_json(pl_lexer *lexer, const char *name, pl_characters *json);
bool pl_read_parts_as_json(pl_lexer *lexer, const char *name, pl_characters *json);

#endif
