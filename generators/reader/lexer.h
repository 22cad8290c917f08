/* Splits a text into tokens. They are JSON's, and enough more to get through prose and source code.
 * HTML tags, Markdown's marks and the marks of comments count as space.
 *
 * The tokens are a list that is made as far as someone looks, and is forgotten from behind. A text
 * that cannot be read just ends, and `failed` says so. */
#ifndef PL_GENERATORS_READER_LEXER_H
#define PL_GENERATORS_READER_LEXER_H

#include "support/names.h"
#include "support/text_file.h"

/* A punctuation mark is its own kind. */
enum {
    PL_TOKEN_END = 256,
    PL_TOKEN_STRING,
    PL_TOKEN_INTEGER, /* a whole number that fits 32 bits, however it is spelt */
    PL_TOKEN_NUMBER,  /* any other */
    PL_TOKEN_NULL,
    PL_TOKEN_TRUTH,
    PL_TOKEN_BROKEN_STRING, /* never closed, or with a bad escape */
    PL_TOKEN_WORD,
};

/* Of tokens. Comments beyond that are dropped. */
enum { PL_FARTHEST_LOOK = 500000 };

typedef struct pl_token {
    int kind, quote;
    int32_t integer;
    bool starts_line, in_comment;
    size_t line; /* the end has that of the last token */
    char *text;  /* a string's is unescaped */
    size_t length, room;
    struct pl_token *next;
    struct pl_lexer *lexer;
} pl_token;

typedef struct pl_lexer {
    pl_token *at;    /* the present token */
    bool verbatim;   /* whether a plain quote opens a string in which nothing is decoded */
    bool is_json;    /* likewise, and more strictly */
    pl_error *error; /* for those who find fault with the tokens */
    bool failed;
    pl_error failure;

    pl_text_file source;
    size_t spelling_bytes; /* of the character that was last looked at */
    bool starts_line, in_line_comment, in_block_comment, in_html;
    size_t held;
    pl_token end, *spare;
} pl_lexer;

/* As pl_text_file_open does, and at the first token. It points into itself, so it must not be
 * copied. */
void pl_lexer_open(pl_lexer *lexer, const char *path, const char *text, bool verbatim,
                   pl_error *error);
void pl_lexer_close(pl_lexer *lexer);

/* The character beyond ASCII, or the HTML entity, that begins the text, and its length there.
 * Returns a code point; U+FFFD for what is not UTF-8, and a space for what cannot be seen. */
int pl_plain_character(const char *text, size_t *bytes);

/* The token after one that is not behind. The second passes over comments, unless it is in one. */
pl_token *pl_after(pl_token *token);
pl_token *pl_next(pl_token *token);

void pl_move_to(pl_lexer *lexer, pl_token *token);
#define pl_advance(lexer) pl_move_to(lexer, pl_after((lexer)->at))
#define pl_step(lexer) pl_move_to(lexer, pl_next((lexer)->at))

/* One of these, which have blanks between. */
static inline bool pl_is_word(const pl_token *token, const char *words) {
    return token->kind == PL_TOKEN_WORD && pl_is_among(token->text, words);
}

static inline bool pl_is_scalar(const pl_token *token) {
    return token->kind > PL_TOKEN_END && token->kind < PL_TOKEN_WORD;
}

static inline bool pl_ends_argument(const pl_token *token) {
    return token->kind == ',' || token->kind == ')';
}

#define pl_fail_here(lexer, ...)                                                                   \
    pl_fail_at((lexer)->error, (lexer)->source.name, (lexer)->at->line, __VA_ARGS__)

#endif
