/* Splits a source into tokens, in constant memory. They are JSON's, and enough more to get through
 * prose, HTML, Markdown and source code. HTML tags and block comments count as space. */
#ifndef PL_GENERATORS_READER_LEXER_H
#define PL_GENERATORS_READER_LEXER_H

#include "support/text_file.h"

/* A punctuation mark is its own kind. '#' stands for either start of a line comment. */
enum {
    PL_TOKEN_END = 256,
    PL_TOKEN_STRING,
    PL_TOKEN_INTEGER, /* a whole number that fits 32 bits, however it is spelt */
    PL_TOKEN_NUMBER,  /* any other */
    PL_TOKEN_NULL,
    PL_TOKEN_TRUTH,
    PL_TOKEN_WORD,
    PL_TOKEN_BROKEN_STRING, /* never closed, or with a bad escape */
};

/* Start from all zeros, open the source, and give it room for the text. */
typedef struct {
    pl_text_file source;
    int ahead;           /* a character that has been looked at, plus 2; or 0 */
    bool ahead_is_plain; /* whether it was spelt in ASCII */
    bool verbatim;       /* whether a plain quote opens a string in which nothing is decoded */

    /* The present token. At the end of the text, `line` stays that of the last one. */
    int kind;
    size_t line;
    int32_t integer;
    size_t length; /* of the whole text, of which one that is too long keeps the start */
    char *text;    /* a string's is unescaped */
    size_t room;
} pl_lexer;

/* Moves to the next token. A string that the text ends in counts as the end. The first of these
 * skips line comments, and the '>' that quotes a line in Markdown; the second gives every token. */
bool pl_lex(pl_lexer *lexer, pl_error *error);
bool pl_lex_any(pl_lexer *lexer, pl_error *error);

/* The first character after the token and any spaces on its line. */
int pl_lex_peek(pl_lexer *lexer);

/* Whether the token is a string or a word, with a colon after it. */
bool pl_lex_at_key(pl_lexer *lexer);

void pl_lex_skip_line(pl_lexer *lexer);

/* The mark that closes this one, or 0 if it opens nothing. */
int pl_closing_mark(int kind);

/* Says that `wanted` should stand where the present token does, inside the thing named. */
void pl_error_unexpected(const pl_lexer *lexer, const char *wanted, const char *inside,
                         pl_error *error);

#define pl_fail_unexpected(...) (pl_error_unexpected(__VA_ARGS__), false)
#define pl_fail_here(error, lexer, ...)                                                            \
    pl_fail_at(error, (lexer)->source.name, (lexer)->line, __VA_ARGS__)

/* Steps from the last token of an item in a list or an object to the first of the next, or else to
 * the closing mark. */
bool pl_lex_next_item(pl_lexer *lexer, int closing, const char *inside, pl_error *error);

/* Steps from a key to the first token of its value. */
bool pl_lex_colon(pl_lexer *lexer, const char *inside, pl_error *error);

/* Moves to the last token of the JSON value that begins here, checking it and keeping nothing. */
bool pl_lex_skip(pl_lexer *lexer, const char *inside, pl_error *error);

#endif
