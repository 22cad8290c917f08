#include "generators/reader/value.h"

static bool begin_row(const pl_lexer *lexer, const pl_value *value, pl_error *error) {
    const pl_field *field = &value->field;
    if (value->rows < field->most_rows) return true;
    return pl_fail_here(error, lexer, "%s is too large: it may have at most %zu %s%s", field->name,
                        field->most_rows, field->row_noun, field->most_rows == 1 ? "" : "s");
}

static bool check_width(const pl_lexer *lexer, const pl_value *value, size_t width,
                        const char *unit, pl_error *error) {
    const pl_field *field = &value->field;
    if (width <= field->widest) return true;
    return pl_fail_here(error, lexer, "%s is too large: a %s may have at most %zu %s", field->name,
                        field->row_noun, field->widest, unit);
}

static bool end_row(const pl_lexer *lexer, pl_value *value, size_t width, pl_error *error) {
    const char *noun = value->field.row_noun;
    if (value->rows++ == 0) value->width = width;
    if (width == value->width) return true;
    (void)pl_fail_here(error, lexer, "the %ss of %s differ in length: %s %zu", noun,
                       value->field.name, noun, value->rows);
    if (lexer->at->kind == PL_TOKEN_STRING && width <= 20)
        pl_error_append(error, " (\"%s\")", lexer->at->text.items);
    pl_error_append(error, " has %zu, but the first has %zu", width, value->width);
    return false;
}

static bool add_number(const pl_lexer *lexer, pl_value *value, pl_error *error) {
    if (lexer->at->kind == PL_TOKEN_NUMBER)
        return pl_fail_here(error, lexer,
                            "%.40s in %s is not a whole number of at most nine digits",
                            lexer->at->text.items, value->field.name);
    if (lexer->at->kind != PL_TOKEN_INTEGER)
        return pl_fail_unexpected(lexer, "a number", value->field.name, error);
    return pl_value_note_line(value, value->numbers.count, lexer->at->line, error) &&
           pl_append(&value->numbers, lexer->at->integer, error);
}

/* Adds the token to the row that has `*width` characters so far. */
static bool add_characters(const pl_lexer *lexer, pl_value *value, size_t *width, pl_error *error) {
    /* A wide character would be miscounted, and the message would blame the length. */
    for (const char *at = lexer->at->text.items; *at; at++) {
        if ((unsigned char)*at < 0x80) continue;
        int bytes = 1;
        while ((at[bytes] & 0xc0) == 0x80 && bytes < 4) bytes++;
        return pl_fail_here(error, lexer, "'%.*s' in %s is not a plain ASCII character", bytes, at,
                            value->field.name);
    }
    if (!check_width(lexer, value, *width + lexer->at->text.count, "characters", error) ||
        (*width == 0 && !pl_value_note_line(value, value->rows, lexer->at->line, error)) ||
        !pl_reserve(&value->characters, lexer->at->text.count + 1, error))
        return false;
    memcpy(value->characters.items + value->characters.count, lexer->at->text.items,
           lexer->at->text.count + 1);
    value->characters.count += lexer->at->text.count;
    *width += lexer->at->text.count;
    return true;
}

static bool add_string(const pl_lexer *lexer, pl_value *value, pl_error *error) {
    size_t width = 0;
    if (lexer->at->kind != PL_TOKEN_STRING)
        return pl_fail_unexpected(lexer, "a string", value->field.name, error);
    return begin_row(lexer, value, error) && add_characters(lexer, value, &width, error) &&
           end_row(lexer, value, width, error);
}

static bool add_to_row(const pl_lexer *lexer, pl_value *value, size_t *width, pl_error *error) {
    if (value->shape != PL_STRINGS)
        return add_number(lexer, value, error) &&
               check_width(lexer, value, ++*width, "numbers", error);
    if (lexer->at->kind == PL_TOKEN_STRING && lexer->at->text.count == 1)
        return add_characters(lexer, value, width, error);
    return pl_fail_unexpected(lexer, "a single character", value->field.name, error);
}

/* A list of numbers, or of the single characters of a string, from the token after its opening. */
static bool add_row(pl_lexer *lexer, int closing, pl_value *value, pl_error *error) {
    size_t width = 0;
    if (!begin_row(lexer, value, error)) return false;
    while (lexer->at->kind != closing)
        if (!add_to_row(lexer, value, &width, error) ||
            !pl_next_item(lexer, closing, value->field.name, error))
            return false;
    return end_row(lexer, value, width, error);
}

static bool read_list(pl_lexer *lexer, int closing, pl_value *value, pl_error *error) {
    bool numbers = lexer->at->kind == PL_TOKEN_INTEGER || lexer->at->kind == PL_TOKEN_NUMBER,
         nested = lexer->at->kind != PL_TOKEN_STRING;
    value->shape = numbers ? PL_NUMBERS : nested ? PL_EMPTY_LIST : PL_STRINGS;
    if (numbers) return add_row(lexer, closing, value, error);
    while (lexer->at->kind != closing) {
        int row_closing = nested ? pl_enter_list(lexer) : 0;
        if (nested && !row_closing)
            return pl_fail_unexpected(lexer,
                                      value->rows ? "a list" : "a number, a string or a list",
                                      value->field.name, error);
        if (value->rows == 0 && nested) {
            value->shape = lexer->at->kind == PL_TOKEN_STRING ? PL_STRINGS : PL_NUMBER_ROWS;
            /* Only strings come by the million, even where the value has no name. */
            if (value->shape == PL_NUMBER_ROWS && value->field.most_rows > value->field.widest)
                value->field.most_rows = value->field.widest;
        }
        if (!(nested ? add_row(lexer, row_closing, value, error)
                     : add_string(lexer, value, error)) ||
            !pl_next_item(lexer, closing, value->field.name, error))
            return false;
    }
    return true;
}

bool pl_read_value(pl_lexer *lexer, pl_value *value, pl_error *error) {
    int closing = pl_enter_list(lexer);
    if (closing) return read_list(lexer, closing, value, error);
    value->shape = lexer->at->kind == PL_TOKEN_STRING ? PL_STRING : PL_NUMBER;
    if (lexer->at->kind == PL_TOKEN_STRING) return add_string(lexer, value, error);
    if (lexer->at->kind != PL_TOKEN_INTEGER && lexer->at->kind != PL_TOKEN_NUMBER)
        return pl_fail_unexpected(lexer, "a number, a string or a list", value->field.name, error);
    /* Its spelling is kept too, for a code that was written without quotes. */
    value->rows = 1;
    return add_number(lexer, value, error) && add_characters(lexer, value, &value->width, error);
}
