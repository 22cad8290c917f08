#include "generators/reader/lexer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_NESTING = 64, LONGEST_WORD = 400 };

static void keep(pl_lexer *lexer, int byte) {
    if (lexer->length < PL_TOKEN_BYTES - 1) lexer->text[lexer->length] = (char)byte;
    lexer->length++;
}

static void finish(pl_lexer *lexer, int kind) {
    lexer->kind = kind;
    lexer->text[lexer->length < PL_TOKEN_BYTES ? lexer->length : PL_TOKEN_BYTES - 1] = '\0';
}

static bool lex_escape(pl_lexer *lexer) {
    static const char names[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    int name = pl_source_next(&lexer->source);
    const char *simple = name > 0 ? strchr(names, name) : NULL;
    if (simple) keep(lexer, meanings[simple - names]);
    if (name != 'u') return simple;

    char digits[5] = {0};
    for (int i = 0; i < 4; i++) {
        int digit = pl_source_next(&lexer->source);
        if (!isxdigit(digit)) return false;
        digits[i] = (char)digit;
    }
    /* A zero would cut the text short, and so pass "board\u0000x" off as "board". */
    uint32_t code = (uint32_t)strtoul(digits, NULL, 16);
    uint8_t bytes[4];
    for (size_t i = 0, count = pl_encode_utf8(code ? code : 0xfffd, bytes); i < count; i++)
        keep(lexer, bytes[i]);
    return true;
}

static bool lex_string(pl_lexer *lexer, pl_error *error) {
    const char *name = lexer->source.name;
    for (int byte; (byte = pl_source_next(&lexer->source)) != '"';) {
        if (byte == PL_END_OF_TEXT) {
            finish(lexer, PL_TOKEN_END);
            return pl_source_check(&lexer->source, error);
        }
        if (byte == '\n' || byte == '\0')
            return pl_fail_at(error, name, lexer->line, "a string has no closing quote");
        if (byte != '\\')
            keep(lexer, byte);
        else if (!lex_escape(lexer))
            return pl_fail_at(error, name, lexer->line, "a string has a bad escape after \\");
    }
    finish(lexer, PL_TOKEN_STRING);
    return true;
}

static int kind_of_word(pl_lexer *lexer) {
    const char *text = lexer->text;
    /* Boards are millions of short integers, so these go first. */
    size_t sign = text[0] == '-', at = sign;
    int32_t value = 0;
    for (; at < 9 && text[at] >= '0' && text[at] <= '9'; at++)
        value = value * 10 + (text[at] - '0');
    lexer->integer = sign ? -value : value;
    if (at > sign && at == lexer->length) return PL_TOKEN_INTEGER;

    if (strcmp(text, "null") == 0) return PL_TOKEN_NULL;
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0) return PL_TOKEN_TRUTH;
    char *end;
    double number = strtod(text, &end);
    if ((size_t)(end - text) != lexer->length || strpbrk(text, "xX")) return PL_TOKEN_OTHER;
    if (!(number > INT32_MIN && number <= INT32_MAX) || number != (int32_t)number)
        return PL_TOKEN_NUMBER;
    lexer->integer = (int32_t)number;
    return PL_TOKEN_INTEGER;
}

static bool is_space(int byte) {
    return byte == ' ' || byte == '\n' || byte == '\t';
}

static bool is_mark(int byte) {
    return byte == ',' || byte == '[' || byte == ']' || byte == '{' || byte == '}' || byte == ':';
}

static bool ends_word(int byte) {
    return is_mark(byte) || is_space(byte) || byte == '"' || byte == PL_END_OF_TEXT;
}

bool pl_lex(pl_lexer *lexer, pl_error *error) {
    pl_source *source = &lexer->source;
    /* Joined files have byte-order marks in their middle. */
    do {
        while (is_space(pl_source_peek(source))) pl_source_next(source);
        int byte = pl_source_next(source);
        lexer->length = 0;
        if (byte == PL_END_OF_TEXT) {
            finish(lexer, PL_TOKEN_END);
            return pl_source_check(source, error);
        }
        lexer->line = source->line;
        if (byte == '"') return lex_string(lexer, error);
        keep(lexer, byte);
        if (is_mark(byte)) {
            finish(lexer, byte);
            return true;
        }
        while (lexer->length < LONGEST_WORD && !ends_word(pl_source_peek(source)))
            keep(lexer, pl_source_next(source));
        finish(lexer, PL_TOKEN_OTHER);
    } while (lexer->length == 3 && memcmp(lexer->text, "\xef\xbb\xbf", 3) == 0);
    lexer->kind = kind_of_word(lexer);
    return true;
}

void pl_error_unexpected(const pl_lexer *lexer, const char *wanted, const char *inside,
                         pl_error *error) {
    const char *name = lexer->source.name;
    char quote = lexer->kind == PL_TOKEN_STRING ? '"' : '\'';
    if (lexer->kind == PL_TOKEN_END)
        (void)pl_fail_at(error, name, lexer->line, "the file ends inside %s", inside);
    else
        (void)pl_fail_at(error, name, lexer->line, "expected %s in %s, but found %c%.40s%c", wanted,
                         inside, quote, lexer->text, quote);
}

bool pl_lex_item(pl_lexer *lexer, int closing, bool first, const char *inside, bool *more,
                 pl_error *error) {
    if (!pl_lex(lexer, error)) return false;
    *more = lexer->kind != closing;
    if (first || !*more) return true;
    if (lexer->kind != ',')
        return pl_fail_unexpected(lexer, closing == ']' ? "',' or ']'" : "',' or '}'", inside,
                                  error);
    /* A comma before the close is not JSON, but can mean only one thing. */
    if (!pl_lex(lexer, error)) return false;
    *more = lexer->kind != closing;
    return true;
}

bool pl_lex_colon(pl_lexer *lexer, const char *inside, pl_error *error) {
    if (lexer->kind != PL_TOKEN_STRING)
        return pl_fail_unexpected(lexer, "a key in double quotes", inside, error);
    if (!pl_lex(lexer, error)) return false;
    if (lexer->kind != ':') return pl_fail_unexpected(lexer, "':'", inside, error);
    return pl_lex(lexer, error);
}

bool pl_lex_skip(pl_lexer *lexer, const char *inside, pl_error *error) {
    int closings[DEEPEST_NESTING];
    size_t depth = 0;
    for (;;) {
        bool opens = lexer->kind == '[' || lexer->kind == '{', more = false;
        if (opens && depth == DEEPEST_NESTING)
            return pl_fail_at(error, lexer->source.name, lexer->line,
                              "%s is nested more than %d deep", inside, DEEPEST_NESTING);
        if (opens)
            closings[depth++] = lexer->kind == '[' ? ']' : '}';
        else if (lexer->kind <= PL_TOKEN_END || lexer->kind == PL_TOKEN_OTHER)
            return pl_fail_unexpected(lexer, "a value", inside, error);
        for (; depth > 0; depth--, opens = false) {
            if (!pl_lex_item(lexer, closings[depth - 1], opens, inside, &more, error)) return false;
            if (more) break;
        }
        if (depth == 0) return true;
        if (closings[depth - 1] == '}' && !pl_lex_colon(lexer, inside, error)) return false;
    }
}
