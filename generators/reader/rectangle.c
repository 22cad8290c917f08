/* Stores a puzzle's value. A row is a string, a list of numbers or of single characters, or a
 * number by itself. */
#include "generators/reader/syntax.h"

typedef struct {
    pl_lexer *lexer;
    pl_field field;
    pl_value *value;
    size_t width; /* of the row that is not yet ended */
} filling;

static bool end_row(filling *f) {
    pl_value *value = f->value;
    const char *noun = f->field.row_noun;
    size_t width = f->width, most = f->field.most_rows;
    /* Only strings come by the million, even where the value has no name. */
    if (value->shape == PL_NUMBER_ROWS && most > f->field.widest) most = f->field.widest;
    if (value->rows == most)
        return pl_fail_here(f->lexer, "%s is too large: it may have at most %zu %s%s", value->name,
                            most, noun, most == 1 ? "" : "s");
    if (value->rows++ == 0) value->width = width;
    f->width = 0;
    if (width == value->width) return true;
    (void)pl_fail_here(f->lexer,
                       "the %ss of %s differ in length: %s %zu has %zu, but the first has %zu",
                       noun, value->name, noun, value->rows, width, value->width);
    if (f->lexer->at->quote) pl_error_append(f->lexer->error, " (\"%.20s\")", f->lexer->at->text);
    return false;
}

static bool widen(filling *f, size_t more, const char *unit) {
    f->width += more;
    return f->width <= f->field.widest ||
           pl_fail_here(f->lexer, "%s is too large: a %s may have at most %zu %s", f->value->name,
                        f->field.row_noun, f->field.widest, unit);
}

static bool add_characters(filling *f) {
    const pl_token *at = f->lexer->at;
    pl_value *value = f->value;
    /* A wide character would be miscounted, and the message would blame the length. */
    for (const char *byte = at->text; *byte; byte++)
        if ((unsigned char)*byte >= 0x80)
            return pl_fail_here(f->lexer, "'%.*s' in %s is not a plain ASCII character",
                                (int)pl_decode_utf8(byte, &(uint32_t){0}), byte, value->name);
    return widen(f, at->length, "characters") &&
           pl_append_text(&value->characters, at->text, at->length, f->lexer->error);
}

/* The first item settles the shape. */
static bool add_item(filling *f, int depth) {
    static const pl_shape shapes[2][3] = {{PL_NUMBER, PL_NUMBERS, PL_NUMBER_ROWS},
                                          {PL_STRING, PL_STRINGS, PL_STRINGS}};
    const pl_token *at = f->lexer->at;
    pl_value *value = f->value;
    bool is_string = at->kind == PL_TOKEN_STRING, is_first = value->shape == PL_EMPTY_LIST;
    bool is_number = at->kind == PL_TOKEN_INTEGER || at->kind == PL_TOKEN_NUMBER;
    if (is_first) value->shape = shapes[is_string][depth];
    if (!(is_string || is_number) || value->shape != shapes[is_string][depth]) {
        const char *wanted = value->shape == PL_NUMBER_ROWS && depth == 1 ? "a list" : "a number";
        if (value->shape == PL_STRINGS) wanted = "a string";
        return pl_fail_unexpected(f->lexer, is_first ? "a number, a string or a list" : wanted,
                                  value->name);
    }
    if (is_string && depth == 2 && at->length != 1)
        return pl_fail_unexpected(f->lexer, "a single character", value->name);
    if (at->kind == PL_TOKEN_NUMBER)
        return pl_fail_here(f->lexer, "%.40s in %s is not a whole number of at most nine digits",
                            at->text, value->name);
    uint32_t before = (uint32_t)(is_string ? value->rows : value->numbers.count);
    while (value->line + value->lines.count < at->line)
        if (!pl_append(&value->lines, before, f->lexer->error)) return false;
    if (is_number && !pl_append(&value->numbers, at->integer, f->lexer->error)) return false;
    if (is_number && depth > 0) return widen(f, 1, "numbers");
    /* A number by itself keeps its spelling too, as it may be a code without quotes. */
    return add_characters(f) && (depth == 2 || end_row(f));
}

static bool add_piece(void *context, pl_piece piece, int depth) {
    filling *f = context;
    pl_value *value = f->value;
    bool is_one_row = value->shape == PL_NUMBERS;
    if (piece == PL_ITEM) return add_item(f, depth);
    if (piece == PL_OPENING)
        return (depth < 2 && !is_one_row) || pl_fail_unexpected(f->lexer, "a number", value->name);
    if (depth == 1 && value->shape == PL_EMPTY_LIST) value->shape = PL_NUMBER_ROWS;
    return (depth == 0 && !is_one_row) || end_row(f);
}

bool pl_read_rectangle(pl_lexer *lexer, pl_field field, pl_value *value) {
    value->shape = PL_EMPTY_LIST;
    return pl_walk_value(lexer, value->name, add_piece, &(filling){lexer, field, value, 0});
}
