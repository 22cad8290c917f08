/* Splits a source into JSON's tokens, in constant memory. */
#ifndef PL_GENERATORS_READER_LEXER_H
#define PL_GENERATORS_READER_LEXER_H

#include "generators/reader/source.h"

enum { PL_TOKEN_BYTES = 1 << 16 };

/* Each of the marks [ ] { } , : is its own kind. */
enum {
    PL_TOKEN_END = 256,
    PL_TOKEN_STRING,
    PL_TOKEN_INTEGER, /* a whole number that fits 32 bits, however it is spelt */
    PL_TOKEN_NUMBER,  /* any other */
    PL_TOKEN_NULL,
    PL_TOKEN_TRUTH,
    PL_TOKEN_OTHER,
};

typedef struct {
    pl_source source;

    /* The present token. At the end of the text, `line` stays that of the last one. */
    int kind;
    size_t line;
    int32_t integer;
    size_t length;             /* of the whole text, of which a longer token keeps the start */
    char text[PL_TOKEN_BYTES]; /* a string's is unescaped */
} pl_lexer;

/* Moves to the next token. A string that the text ends in counts as the end. */
bool pl_lex(pl_lexer *lexer, pl_error *error);

/* Says that `wanted` should stand where the present token does, inside the thing named. */
void pl_error_unexpected(const pl_lexer *lexer, const char *wanted, const char *inside,
                         pl_error *error);

#define pl_fail_unexpected(...) (pl_error_unexpected(__VA_ARGS__), false)

/* Steps through a list or an object. Call it first at the opening mark, and then at the last token
 * of each item. It stops at the first token of the next item, or clears `*more` at the close. */
bool pl_lex_item(pl_lexer *lexer, int closing, bool first, const char *inside, bool *more,
                 pl_error *error);

/* Steps from a key to the first token of its value. */
bool pl_lex_colon(pl_lexer *lexer, const char *inside, pl_error *error);

/* Moves to the last token of the value that begins here, checking it and keeping nothing. */
bool pl_lex_skip(pl_lexer *lexer, const char *inside, pl_error *error);

#endif
