/* Reads the value of a key that a puzzle knows, in the spelling of JSON or of most languages. */
#ifndef PL_GENERATORS_READER_VALUE_H
#define PL_GENERATORS_READER_VALUE_H

#include "generators/reader/lexer.h"
#include "generators/reader/record.h"

/* Both end at the value's last token. `value` starts as zeros but for its field, file and line. The
 * first starts at the value's first token, and the second at the token after its opening mark. */
bool pl_read_value(pl_lexer *lexer, pl_value *value, pl_error *error);
bool pl_read_list(pl_lexer *lexer, int closing, pl_value *value, pl_error *error);

bool pl_at_type_word(const pl_lexer *lexer);

/* Any value of a user's problem, or an answer, as the text of generators/problem/json.h with a
 * terminator. With `closing` 0 it starts at the value's first token, and else at the one after its
 * opening mark. `name` is for messages. */
bool pl_read_as_json(pl_lexer *lexer, int closing, const char *name, pl_characters *json,
                     pl_error *error);

/* Moves past the type in `new int[][]{...}`, `[]string{...}` or `vec![...]`, if there is one, to
 * the first token inside the list. `*closing` is 0, and nothing is lost, if no list begins here. */
bool pl_open_list(pl_lexer *lexer, int *closing, pl_error *error);

#endif
