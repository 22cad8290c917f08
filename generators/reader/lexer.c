#include "generators/reader/lexer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "generators/reader/characters.h"

enum { DEEPEST_NESTING = 64, LONGEST_WORD = 400, LONGEST_STRING_MIB = 64 };

static inline int peek(pl_lexer *lexer) {
    if (!lexer->ahead) {
        int byte = pl_text_file_next(&lexer->source);
        lexer->ahead_is_plain = byte < 0x80 && byte != '&';
        lexer->ahead =
            2 + (lexer->ahead_is_plain ? byte : pl_plain_character(&lexer->source, byte));
    }
    return lexer->ahead - 2;
}

static inline int take(pl_lexer *lexer) {
    int character = peek(lexer);
    lexer->ahead = 0;
    return character;
}

static inline void keep_byte(pl_lexer *lexer, int byte) {
    if (lexer->length < lexer->room - 1) lexer->text[lexer->length] = (char)byte;
    lexer->length++;
}

/* A zero would cut the text short, and so pass "board\u0000x" off as "board". */
static inline void keep(pl_lexer *lexer, int character) {
    uint8_t bytes[4] = {(uint8_t)character};
    size_t count = character > 0 && character < 0x80
                       ? 1
                       : pl_encode_utf8(character ? (uint32_t)character : 0xfffd, bytes);
    for (size_t i = 0; i < count; i++) keep_byte(lexer, bytes[i]);
}

static bool finish(pl_lexer *lexer, int kind) {
    lexer->kind = kind;
    lexer->text[lexer->length < lexer->room ? lexer->length : lexer->room - 1] = '\0';
    return true;
}

static bool lex_escape(pl_lexer *lexer, int *high) {
    /* Markdown escapes the last three. */
    static const char names[] = "\"'\\/bfnrt<>^", meanings[] = "\"'\\/\b\f\n\r\t<>^";
    int name = pl_text_file_peek(&lexer->source);
    const char *simple = name > 0 ? strchr(names, name) : NULL;
    if (!simple && name != 'u') return false;
    pl_text_file_next(&lexer->source);
    char digits[5] = {0};
    for (int i = 0; !simple && i < 4; i++) {
        if (!isxdigit(pl_text_file_peek(&lexer->source))) return false;
        digits[i] = (char)pl_text_file_next(&lexer->source);
    }
    int code = simple ? meanings[simple - names] : (int)strtol(digits, NULL, 16);
    /* Two escapes spell one character beyond 16 bits. */
    if (code >> 10 == 0xd800 >> 10) {
        *high = code;
        return true;
    }
    keep(lexer, code >> 10 == 0xdc00 >> 10 && *high
                    ? 0x10000 + ((*high & 0x3ff) << 10 | (code & 0x3ff))
                    : code);
    *high = 0;
    return true;
}

static bool lex_string(pl_lexer *lexer, int quote, bool verbatim, pl_error *error) {
    bool whole = true;
    int high = 0;
    for (int next; (next = verbatim ? pl_text_file_next(&lexer->source) : take(lexer)) != quote;) {
        if (next == PL_END_OF_TEXT)
            return finish(lexer, PL_TOKEN_END) && pl_text_file_check(&lexer->source, error);
        if (next == '\n') return finish(lexer, PL_TOKEN_BROKEN_STRING);
        if (lexer->length >> 20 >= LONGEST_STRING_MIB)
            return pl_fail_here(error, lexer, "a string is longer than %d MiB", LONGEST_STRING_MIB);
        if (next == '\\')
            whole &= lex_escape(lexer, &high);
        else if (verbatim && next)
            keep_byte(lexer, next);
        else
            keep(lexer, next);
    }
    return finish(lexer, whole && !high ? PL_TOKEN_STRING : PL_TOKEN_BROKEN_STRING);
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

    if (strcmp(text, "null") == 0 || strcmp(text, "None") == 0) return PL_TOKEN_NULL;
    if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0) return PL_TOKEN_TRUTH;
    char *end;
    double number = strtod(text, &end);
    if ((size_t)(end - text) != lexer->length || strpbrk(text, "xX")) return PL_TOKEN_WORD;
    if (!(number > INT32_MIN && number <= INT32_MAX) || number != (int32_t)number)
        return PL_TOKEN_NUMBER;
    lexer->integer = (int32_t)number;
    return PL_TOKEN_INTEGER;
}

static inline bool is_space(int character) {
    return character == ' ' || character == '\n' || character == '\t';
}

static inline bool is_mark(int character) {
    static const bool marks[128] = {
        ['['] = true, [']'] = true, ['{'] = true, ['}'] = true, ['('] = true, [')'] = true,
        [','] = true, [':'] = true, [';'] = true, ['='] = true, ['<'] = true, ['>'] = true,
        ['*'] = true, ['+'] = true, ['/'] = true, ['!'] = true, ['#'] = true, ['`'] = true,
        ['"'] = true, ['&'] = true, ['\\'] = true};
    return character >= 0 && character < 128 && marks[character];
}

/* An apostrophe inside a word opens no string, and the plus of an exponent is no mark. */
static bool lex_word(pl_lexer *lexer, int last) {
    keep(lexer, last);
    for (int next;
         lexer->length < LONGEST_WORD && !is_space(next = peek(lexer)) && next != PL_END_OF_TEXT;
         last = next) {
        if (is_mark(next) && !(next == '+' && (last | 0x20) == 'e' &&
                               (isdigit((unsigned char)*lexer->text) || *lexer->text == '-')))
            break;
        keep(lexer, take(lexer));
    }
    finish(lexer, PL_TOKEN_WORD);
    lexer->kind = kind_of_word(lexer);
    return true;
}

/* Returns whether the character began an HTML tag or a block comment, which is now behind. */
static bool skip_markup(pl_lexer *lexer, int first) {
    /* Markdown's escape, the joining of two lines, or a line end as a program prints it. */
    if (first == '\\' && (peek(lexer) == 'n' || peek(lexer) == 'r')) take(lexer);
    if (first == '\\') return true;
    int next = first == '<' || first == '/' ? peek(lexer) : 0;
    if (first == '<' && (next == '/' || next == '!' || (next > 0 && next < 128 && isalpha(next)))) {
        while ((next = take(lexer)) != '>' && next != '\n' && next != PL_END_OF_TEXT) continue;
        return true;
    }
    if (first != '/' || next != '*') return false;
    take(lexer);
    for (int last = 0; (next = take(lexer)) != PL_END_OF_TEXT && !(last == '*' && next == '/');)
        last = next;
    return true;
}

bool pl_lex_any(pl_lexer *lexer, pl_error *error) {
    pl_text_file *source = &lexer->source;
    int first;
    do first = take(lexer);
    while (is_space(first) || skip_markup(lexer, first));
    lexer->length = 0;
    if (first == PL_END_OF_TEXT)
        return finish(lexer, PL_TOKEN_END) && pl_text_file_check(source, error);
    /* A line end that was only looked at has been counted already. */
    lexer->line = source->line - (lexer->ahead == '\n' + 2);
    if (first == '\0') return pl_fail_here(error, lexer, "this is not a text file");
    if (first == '"' || first == '\'')
        return lex_string(lexer, first, lexer->ahead_is_plain && lexer->verbatim, error);
    if (!is_mark(first)) return lex_word(lexer, first);
    keep(lexer, first);
    /* Comparisons are words, so that "n == 2" assigns nothing. */
    bool compares = strchr("=<>!", first) && peek(lexer) == '=',
         comments = first == '/' && peek(lexer) == '/';
    if (compares || comments) keep(lexer, take(lexer));
    return finish(lexer, compares ? PL_TOKEN_WORD : comments ? '#' : first);
}

void pl_lex_skip_line(pl_lexer *lexer) {
    while (peek(lexer) != '\n' && peek(lexer) != PL_END_OF_TEXT) take(lexer);
}

bool pl_lex(pl_lexer *lexer, pl_error *error) {
    size_t line = lexer->line;
    while (pl_lex_any(lexer, error)) {
        if (lexer->kind == '#')
            pl_lex_skip_line(lexer);
        else if (lexer->kind != '>' || lexer->line == line)
            return true;
    }
    return false;
}

int pl_lex_peek(pl_lexer *lexer) {
    while (peek(lexer) == ' ' || peek(lexer) == '\t') take(lexer);
    return peek(lexer);
}

bool pl_lex_at_key(pl_lexer *lexer) {
    return (lexer->kind == PL_TOKEN_STRING || lexer->kind == PL_TOKEN_WORD) &&
           pl_lex_peek(lexer) == ':';
}

int pl_closing_mark(int kind) {
    return kind == '[' ? ']' : kind == '{' ? '}' : kind == '(' ? ')' : 0;
}

void pl_error_unexpected(const pl_lexer *lexer, const char *wanted, const char *inside,
                         pl_error *error) {
    char quote = lexer->kind == PL_TOKEN_STRING ? '"' : '\'';
    if (lexer->kind == PL_TOKEN_END)
        (void)pl_fail_here(error, lexer, "the file ends inside %s", inside);
    else if (lexer->kind == PL_TOKEN_BROKEN_STRING)
        (void)pl_fail_here(error, lexer, "a string has no closing quote, or a bad escape, in %s",
                           inside);
    else
        (void)pl_fail_here(error, lexer, "expected %s in %s, but found %c%.40s%c", wanted, inside,
                           quote, lexer->text, quote);
}

bool pl_lex_next_item(pl_lexer *lexer, int closing, const char *inside, pl_error *error) {
    if (!pl_lex(lexer, error)) return false;
    if (lexer->kind == closing) return true;
    /* A comma before the close is not JSON, but can mean only one thing. */
    if (lexer->kind == ',') return pl_lex(lexer, error);
    char wanted[] = "',' or '?'";
    *strchr(wanted, '?') = (char)closing;
    return pl_fail_unexpected(lexer, wanted, inside, error);
}

bool pl_lex_colon(pl_lexer *lexer, const char *inside, pl_error *error) {
    if (lexer->kind != PL_TOKEN_STRING && lexer->kind != PL_TOKEN_WORD)
        return pl_fail_unexpected(lexer, "a key", inside, error);
    if (!pl_lex(lexer, error)) return false;
    if (lexer->kind != ':') return pl_fail_unexpected(lexer, "':'", inside, error);
    return pl_lex(lexer, error);
}

bool pl_lex_skip(pl_lexer *lexer, const char *inside, pl_error *error) {
    int closings[DEEPEST_NESTING];
    size_t depth = 0;
    for (;;) {
        int closing = pl_closing_mark(lexer->kind);
        if (closing && depth == DEEPEST_NESTING)
            return pl_fail_here(error, lexer, "%s is nested more than %d deep", inside,
                                DEEPEST_NESTING);
        if (!closing && (lexer->kind <= PL_TOKEN_END || lexer->kind >= PL_TOKEN_WORD))
            return pl_fail_unexpected(lexer, "a value", inside, error);
        if (closing) closings[depth++] = closing;
        for (; depth > 0; depth--, closing = 0) {
            if (!(closing ? pl_lex(lexer, error)
                          : pl_lex_next_item(lexer, closings[depth - 1], inside, error)))
                return false;
            if (lexer->kind != closings[depth - 1]) break;
        }
        if (depth == 0) return true;
        if (closings[depth - 1] == '}' && !pl_lex_colon(lexer, inside, error)) return false;
    }
}
