#include "generators/reader/lexer.h"

#include <ctype.h>
#include <strings.h>

#include "support/array.h"

enum { LONGEST_WORD = 400, LONGEST_STRING_MIB = 64 };

static inline int look(pl_lexer *lexer) {
    int byte = pl_text_file_peek(&lexer->source);
    lexer->spelling_bytes = 1;
    if (byte < 0x80 && byte != '&') return byte;
    return pl_plain_character(pl_text_file_look(&lexer->source), &lexer->spelling_bytes);
}

static inline int take(pl_lexer *lexer) {
    int character = look(lexer);
    for (size_t i = 0; i < lexer->spelling_bytes; i++) pl_text_file_next(&lexer->source);
    return character;
}

static bool take_if(pl_lexer *lexer, int wanted) {
    return look(lexer) == wanted && take(lexer);
}

static bool is_letter(int character) {
    return character > 0 && character < 0x80 && isalpha(character);
}

static inline void keep_byte(pl_lexer *lexer, pl_token *token, int byte) {
    lexer->failed |= !pl_grow(&token->text, &token->room, token->length + 2, 1, &lexer->failure);
    if (lexer->failed) return;
    token->text[token->length++] = (char)byte;
    token->text[token->length] = '\0';
}

/* A zero would cut the text short, and so pass "board\u0000x" off as "board". */
static inline void keep(pl_lexer *lexer, pl_token *token, int character) {
    uint8_t bytes[4] = {(uint8_t)character};
    size_t count = character > 0 && character < 0x80
                       ? 1
                       : pl_encode_utf8(character ? (uint32_t)character : 0xfffd, bytes);
    for (size_t i = 0; i < count; i++) keep_byte(lexer, token, bytes[i]);
}

static void give_up(pl_lexer *lexer, const char *cause) {
    lexer->failed =
        !pl_fail_at(&lexer->failure, lexer->source.name, lexer->source.line, "%s", cause);
}

/* From within a tag. It ends with its line, as it may be code such as `a<b`, but an attribute's
 * value may go on. */
static void skip_tag(pl_lexer *lexer) {
    bool in_value = false;
    for (int last = 0; look(lexer) != PL_END_OF_TEXT && (in_value || look(lexer) != '\n');) {
        int next = take(lexer);
        if (next == '>' && !in_value) return;
        if (next == '"') in_value = !in_value && last == '=';
        last = next;
    }
}

/* Only those that mark up words, since a conveyor's row may well be "<v>". */
static bool at_tag_in_string(pl_lexer *lexer) {
    if (pl_text_file_peek(&lexer->source) != '<') return false;
    char *name = pl_text_file_look(&lexer->source) + 1;
    name += *name == '/';
    name[strcspn(name, " >")] = '\0';
    return pl_is_among(name, "a b code del em font i ins mark s span strong u");
}

/* From after the backslash. -1 if it is none. */
static int lex_escape(pl_lexer *lexer) {
    /* Those from '<' on are Markdown's. */
    static const char names[] = "\"'\\/bfnrt<>^*_[]", meanings[] = "\"'\\/\b\f\n\r\t<>^*_[]";
    int name = look(lexer);
    const char *simple = name > 0 && name < 0x80 ? strchr(names, name) : NULL;
    if (!simple && name != 'u') return -1;
    take(lexer);
    if (simple) return meanings[simple - names];
    char digits[5] = {0};
    for (int i = 0; i < 4; i++) {
        if (!isxdigit(pl_text_file_peek(&lexer->source))) return -1;
        digits[i] = (char)take(lexer);
    }
    int code = (int)strtol(digits, NULL, 16);
    if (code >> 10 != 0xd800 >> 10) return code;
    /* Two escapes spell one character beyond 16 bits. */
    int low = take_if(lexer, '\\') && look(lexer) == 'u' ? lex_escape(lexer) : 0;
    return low >> 10 == 0xdc00 >> 10 ? 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff)) : -1;
}

static int lex_string(pl_lexer *lexer, pl_token *token) {
    bool is_plain = lexer->spelling_bytes == 1, is_whole = true;
    bool verbatim = is_plain && (lexer->is_json || lexer->verbatim) && !lexer->in_html;
    while (!lexer->failed) {
        while ((lexer->in_html || !is_plain) && at_tag_in_string(lexer)) skip_tag(lexer);
        if (pl_text_file_peek(&lexer->source) == '\n') {
            lexer->in_block_comment &= !strstr(token->text, "*/");
            return PL_TOKEN_BROKEN_STRING;
        }
        /* A web page has no-break spaces where its author typed plain ones. */
        bool is_blank = !lexer->is_json && look(lexer) == ' ' && lexer->spelling_bytes == 2;
        int next = verbatim && !is_blank ? pl_text_file_next(&lexer->source) : take(lexer);
        if (next == token->quote) return is_whole ? PL_TOKEN_STRING : PL_TOKEN_BROKEN_STRING;
        if (next == PL_END_OF_TEXT) break;
        bool is_a_byte = verbatim && next >= 0x80;
        if (next == '\\') next = lex_escape(lexer);
        if (next < 0)
            is_whole = false;
        else if (is_a_byte)
            keep_byte(lexer, token, next);
        else
            keep(lexer, token, next);
        if (token->length >> 20 >= LONGEST_STRING_MIB)
            give_up(lexer, "a string is longer than 64 MiB");
    }
    return PL_TOKEN_END;
}

static int kind_of_word(pl_token *token) {
    const char *text = token->text;
    /* Boards are millions of short integers, so these go first. */
    size_t sign = text[0] == '-', at = sign;
    int32_t value = 0;
    for (; at < 9 && text[at] >= '0' && text[at] <= '9'; at++)
        value = value * 10 + (text[at] - '0');
    token->integer = sign ? -value : value;
    if (at > sign && at == token->length) return PL_TOKEN_INTEGER;

    if (pl_is_among(text, "null None nil nullptr NULL")) return PL_TOKEN_NULL;
    if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0) return PL_TOKEN_TRUTH;
    char *end;
    double number = strtod(text, &end);
    if (*end || strpbrk(text, "xX")) return PL_TOKEN_WORD;
    if (!(number > INT32_MIN && number <= INT32_MAX) || number != (int32_t)number)
        return PL_TOKEN_NUMBER;
    token->integer = (int32_t)number;
    return PL_TOKEN_INTEGER;
}

static inline bool ends_a_word(int character) {
    static const bool marks[128] = {
        ['['] = true, [']'] = true, ['{'] = true, ['}'] = true, ['('] = true, [')'] = true,
        [','] = true, [':'] = true, [';'] = true, ['='] = true, ['<'] = true, ['>'] = true,
        ['*'] = true, ['+'] = true, ['/'] = true, ['!'] = true, ['#'] = true, ['`'] = true,
        ['"'] = true, ['&'] = true, ['\\'] = true};
    return character <= ' ' || (character < 128 && marks[character]);
}

/* An apostrophe inside a word opens no string, and an exponent's plus or an arrow's tip is no mark.
 */
static int lex_word(pl_lexer *lexer, pl_token *token, int first) {
    bool may_be_a_number = first == '-' || (first >= '0' && first <= '9');
    for (int last = first; !lexer->failed; last = take(lexer)) {
        keep(lexer, token, last);
        int next = look(lexer);
        if (next == '\\' && pl_text_file_look(&lexer->source)[1] == '_' && take(lexer)) continue;
        bool goes_on = (may_be_a_number && next == '+' && (last | 0x20) == 'e') ||
                       (last == '-' && next == '>');
        if (token->length >= LONGEST_WORD || (!goes_on && ends_a_word(next))) break;
    }
    return kind_of_word(token);
}

/* Whether the character begins something that counts as space, which is then behind. */
static inline bool skip_space(pl_lexer *lexer, int first) {
    switch (first) {
    case '\n':
        lexer->in_line_comment = false;
        lexer->starts_line = true;
        return true;
    case '\\': /* Markdown's escape, the joining of two lines, or a line end as it is printed */
        lexer->starts_line |= take_if(lexer, 'n') || take_if(lexer, 'r');
        return true;
    case '`': /* A fence may name a language. */
        if (!take_if(lexer, '`')) return true;
        if (take_if(lexer, '`'))
            while (is_letter(look(lexer)) || look(lexer) == '+') take(lexer);
        return true;
    case '#':
        return lexer->in_line_comment = true;
    case '/':
        if (take_if(lexer, '/')) return lexer->in_line_comment = true;
        if (lexer->in_line_comment || !take_if(lexer, '*')) return false;
        return lexer->in_block_comment = true;
    case '*': {
        bool is_bold = false;
        while (take_if(lexer, '*')) is_bold = true;
        bool ends_comment = lexer->in_block_comment && take_if(lexer, '/');
        lexer->in_block_comment &= !ends_comment;
        return is_bold || ends_comment || lexer->starts_line;
    }
    case '>':
        return lexer->starts_line;
    case '<':
        if (look(lexer) != '/' && look(lexer) != '!' && !is_letter(look(lexer))) return false;
        lexer->in_html |= look(lexer) == '/';
        skip_tag(lexer);
        return true;
    default:
        return first > 0 && first <= ' ';
    }
}

static int lex(pl_lexer *lexer, pl_token *token) {
    int first;
    do first = take(lexer);
    while (skip_space(lexer, first));
    token->line = lexer->source.line;
    token->starts_line = lexer->starts_line;
    token->in_comment = lexer->in_line_comment || lexer->in_block_comment;
    lexer->starts_line = false;
    token->length = 0;
    *token->text = '\0';
    token->quote = first == '"' || first == '\'' ? first : 0;
    if (first == '\0') give_up(lexer, "this is not a text file");
    if (first <= 0) return PL_TOKEN_END;
    lexer->end.line = token->line;
    if (token->quote) return lex_string(lexer, token);
    if (!ends_a_word(first)) return lex_word(lexer, token, first);
    keep(lexer, token, first);
    /* Comparisons are words, so that "n == 2" assigns nothing. */
    if (!strchr("=<>!", first) || !take_if(lexer, '=')) return first;
    keep(lexer, token, '=');
    return PL_TOKEN_WORD;
}

static pl_token *new_token(pl_lexer *lexer) {
    if (!lexer->spare) lexer->spare = calloc(1, sizeof *lexer->spare);
    pl_token *token = lexer->spare;
    if (!token || !pl_grow(&token->text, &token->room, 1, 1, &lexer->failure))
        lexer->failed = !pl_fail_memory(&lexer->failure);
    if (lexer->failed) return &lexer->end;
    token->lexer = lexer;
    do token->kind = lex(lexer, token);
    while (token->in_comment && lexer->held > PL_FARTHEST_LOOK && token->kind != PL_TOKEN_END);
    if (token->kind == PL_TOKEN_END && !lexer->failed)
        lexer->failed = !pl_text_file_check(&lexer->source, &lexer->failure);
    if (token->kind == PL_TOKEN_END || lexer->failed) return &lexer->end;
    lexer->spare = token->next;
    lexer->held++;
    token->next = NULL;
    return token;
}

pl_token *pl_after(pl_token *token) {
    if (!token->next) token->next = new_token(token->lexer);
    return token->next;
}

pl_token *pl_next(pl_token *token) {
    pl_token *next = pl_after(token);
    while (next->in_comment && !token->in_comment) next = pl_after(next);
    return next;
}

void pl_move_to(pl_lexer *lexer, pl_token *token) {
    for (; lexer->at != token && lexer->at != &lexer->end && lexer->at; lexer->held--) {
        pl_token *behind = lexer->at;
        lexer->at = behind->next;
        behind->next = lexer->spare;
        lexer->spare = behind;
    }
}

void pl_lexer_open(pl_lexer *lexer, const char *path, const char *text, bool verbatim,
                   pl_error *error) {
    *lexer = (pl_lexer){.verbatim = verbatim, .error = error, .starts_line = true};
    lexer->end =
        (pl_token){PL_TOKEN_END, .starts_line = true, .line = 1, .text = "", .next = &lexer->end};
    lexer->failed = !pl_text_file_open(&lexer->source, path, text, &lexer->failure);
    lexer->at = new_token(lexer);
}

void pl_lexer_close(pl_lexer *lexer) {
    pl_move_to(lexer, NULL);
    while (lexer->spare) {
        pl_token *token = lexer->spare;
        lexer->spare = token->next;
        free(token->text);
        free(token);
    }
    pl_text_file_close(&lexer->source);
}
