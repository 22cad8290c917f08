/* Reads the value of a key that a puzzle knows. */
#ifndef PL_GENERATORS_READER_VALUE_H
#define PL_GENERATORS_READER_VALUE_H

#include "generators/reader/lexer.h"
#include "generators/reader/record.h"

/* Goes from the value's first token to its last. `value` starts as zeros but for its field. */
bool pl_read_value(pl_lexer *lexer, pl_value *value, pl_error *error);

#endif
