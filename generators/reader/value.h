/* Reads a value, in the spelling of JSON or of most languages. Each goes from its first token to
 * its last. */
#ifndef PL_GENERATORS_READER_VALUE_H
#define PL_GENERATORS_READER_VALUE_H

#include "generators/reader/syntax.h"

/* That of a key which a puzzle knows. `value` starts as zeros but for its field, file and line. */
bool pl_read_value(pl_lexer *lexer, pl_value *value, pl_error *error);

/* Any value of a user's problem, or an answer, added to `json` as the text of
 * generators/problem/json.h with a terminator. `name` is for messages. */
bool pl_read_as_json(pl_lexer *lexer, const char *name, pl_characters *json, pl_error *error);

/* The same for an answer such as `2, nums = [3,7,_]`. It becomes the list of its parts, and a list
 * ends where its blanks begin. */
bool pl_read_parts_as_json(pl_lexer *lexer, const char *name, pl_characters *json, pl_error *error);

#endif
