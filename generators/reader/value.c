#include "generators/reader/value.h"

#define fail(error, lexer, ...) pl_fail_at(error, (lexer)->source.name, (lexer)->line, __VA_ARGS__)

static bool begin_row(const pl_lexer *lexer, const pl_value *value, pl_error *error) {
    const pl_field *field = &value->field;
    if (value->rows < field->most_rows) return true;
    return fail(error, lexer, "%s is too large: it may have at most %zu %s%s", field->name,
                field->most_rows, field->row_noun, field->most_rows == 1 ? "" : "s");
}

static bool check_width(const pl_lexer *lexer, const pl_value *value, size_t width,
                        const char *unit, pl_error *error) {
    const pl_field *field = &value->field;
    if (width <= field->widest) return true;
    return fail(error, lexer, "%s is too large: a %s may have at most %zu %s", field->name,
                field->row_noun, field->widest, unit);
}

static bool end_row(const pl_lexer *lexer, pl_value *value, size_t width, pl_error *error) {
    const char *noun = value->field.row_noun;
    if (value->rows++ == 0) value->width = width;
    if (width == value->width) return true;
    (void)fail(error, lexer, "the %ss of %s differ in length: %s %zu", noun, value->field.name,
               noun, value->rows);
    if (lexer->kind == PL_TOKEN_STRING && width <= 20)
        pl_error_append(error, " (\"%s\")", lexer->text);
    pl_error_append(error, " has %zu, but the first has %zu", width, value->width);
    return false;
}

static bool add_number(const pl_lexer *lexer, pl_value *value, pl_error *error) {
    if (lexer->kind == PL_TOKEN_NUMBER)
        return fail(error, lexer, "%.40s in %s is not a whole number of at most nine digits",
                    lexer->text, value->field.name);
    if (lexer->kind != PL_TOKEN_INTEGER)
        return pl_fail_unexpected(lexer, "a number", value->field.name, error);
    return pl_value_note_line(value, value->numbers.count, lexer->line, error) &&
           pl_append(&value->numbers, lexer->integer, error);
}

static bool add_string(const pl_lexer *lexer, pl_value *value, pl_error *error) {
    if (lexer->kind != PL_TOKEN_STRING)
        return pl_fail_unexpected(lexer, "a string", value->field.name, error);
    /* A wide character would be miscounted, and the message would blame the length. */
    for (const char *at = lexer->text; *at; at++) {
        if ((unsigned char)*at < 0x80) continue;
        int bytes = 1;
        while ((at[bytes] & 0xc0) == 0x80 && bytes < 4) bytes++;
        return fail(error, lexer, "'%.*s' in %s is not a plain ASCII character", bytes, at,
                    value->field.name);
    }
    if (!begin_row(lexer, value, error) ||
        !check_width(lexer, value, lexer->length, "characters", error) ||
        !pl_value_note_line(value, value->rows, lexer->line, error) ||
        !pl_reserve(&value->characters, lexer->length + 1, error))
        return false;
    memcpy(value->characters.items + value->characters.count, lexer->text, lexer->length + 1);
    value->characters.count += lexer->length;
    return end_row(lexer, value, lexer->length, error);
}

/* From the token after the opening bracket. */
static bool add_numbers(pl_lexer *lexer, pl_value *value, pl_error *error) {
    size_t width = 0;
    for (bool more = lexer->kind != ']'; more;) {
        if (!add_number(lexer, value, error) ||
            !check_width(lexer, value, ++width, "numbers", error) ||
            !pl_lex_item(lexer, ']', false, value->field.name, &more, error))
            return false;
    }
    return end_row(lexer, value, width, error);
}

static bool add_number_row(pl_lexer *lexer, pl_value *value, pl_error *error) {
    if (lexer->kind != '[') return pl_fail_unexpected(lexer, "a list", value->field.name, error);
    return begin_row(lexer, value, error) && pl_lex(lexer, error) &&
           add_numbers(lexer, value, error);
}

static bool read_list(pl_lexer *lexer, pl_value *value, pl_error *error) {
    value->shape = PL_EMPTY_LIST;
    if (!pl_lex(lexer, error)) return false;
    if (lexer->kind == ']') return true;
    if (lexer->kind == PL_TOKEN_INTEGER || lexer->kind == PL_TOKEN_NUMBER) {
        value->shape = PL_NUMBERS;
        return add_numbers(lexer, value, error);
    }
    if (lexer->kind != '[' && lexer->kind != PL_TOKEN_STRING)
        return pl_fail_unexpected(lexer, "a number, a string or a list", value->field.name, error);
    value->shape = lexer->kind == '[' ? PL_NUMBER_ROWS : PL_STRINGS;
    for (bool more = true; more;) {
        bool added = value->shape == PL_STRINGS ? add_string(lexer, value, error)
                                                : add_number_row(lexer, value, error);
        if (!added || !pl_lex_item(lexer, ']', false, value->field.name, &more, error))
            return false;
    }
    return true;
}

bool pl_read_value(pl_lexer *lexer, pl_value *value, pl_error *error) {
    value->file = lexer->source.name;
    value->line = lexer->line;
    switch (lexer->kind) {
    case '[':
        return read_list(lexer, value, error);
    case PL_TOKEN_STRING:
        value->shape = PL_STRING;
        return add_string(lexer, value, error);
    case PL_TOKEN_INTEGER:
    case PL_TOKEN_NUMBER:
        value->shape = PL_NUMBER;
        return add_number(lexer, value, error);
    default:
        return pl_fail_unexpected(lexer, "a number, a string or a list", value->field.name, error);
    }
}
