/* What a file says about one instance, before any puzzle has made sense of it.
 *
 * Every value is a rectangle of numbers or of characters, stored without overhead, so that reading
 * takes little more memory than the instance. A string or a list of numbers is one row. */
#ifndef PL_GENERATORS_READER_RECORD_H
#define PL_GENERATORS_READER_RECORD_H

#include <stdint.h>

#include "support/array.h"

typedef enum {
    PL_NUMBER,
    PL_NUMBERS,
    PL_NUMBER_ROWS,
    PL_STRING,
    PL_STRINGS,
    PL_EMPTY_LIST /* only as read from a file, where it passes for a list of any kind */
} pl_shape;

/* A key that a puzzle reads. A value beyond the limits is refused before it is stored. */
typedef struct {
    const char *name;
    bool identifies;      /* whether this key alone tells the puzzle */
    const char *row_noun; /* for messages: "row", "code" */
    size_t most_rows, widest;
} pl_field;

typedef PL_ARRAY(char) pl_characters;

/* Leaves a terminator, which is not counted. */
static inline bool pl_append_text(pl_characters *to, const char *text, size_t length,
                                  pl_error *error) {
    if (!pl_reserve(to, length + 1, error)) return false;
    *(char *)mempcpy(to->items + to->count, text, length) = '\0';
    to->count += length;
    return true;
}

enum { PL_KEY_BYTES = 64 };

/* An item is a number, or a whole string. A user's problem has JSON in `characters` instead. */
typedef struct {
    char name[PL_KEY_BYTES];
    const char *file;
    size_t line;
    pl_shape shape;
    size_t rows, width;
    PL_ARRAY(int32_t) numbers;
    pl_characters characters;
    PL_ARRAY(uint32_t) lines; /* for each after the first, how many items came before it */
} pl_value;

typedef struct {
    const char *file;
    size_t line;
    PL_ARRAY(pl_value) values;
} pl_record;

void pl_record_clear(pl_record *record);

/* An empty list passes for any list, and a number for the string that spells it. */
bool pl_shape_passes(pl_shape given, pl_shape wanted);

/* NULL if the key is absent. */
const pl_value *pl_record_find(const pl_record *record, const char *name);

/* Returns NULL, with an error that shows `example`, if the key is absent or has another shape. */
const pl_value *pl_record_need(const pl_record *record, const char *name, pl_shape shape,
                               const char *example, pl_error *error);

size_t pl_value_line(const pl_value *value, size_t item);

#define pl_fail_item(error, value, item, ...)                                                      \
    pl_fail_at(error, (value)->file, pl_value_line(value, item), __VA_ARGS__)

#endif
