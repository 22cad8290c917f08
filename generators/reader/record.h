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

/* From this item on, each lies `stride` lines below the one before. */
typedef struct {
    size_t item, line, stride;
} pl_line_run;

typedef PL_ARRAY(char) pl_characters;

/* An item is a number, or a whole string. */
typedef struct {
    pl_field field;
    const char *file;
    size_t line;
    pl_shape shape;
    size_t rows, width;
    PL_ARRAY(int32_t) numbers;
    pl_characters characters;
    PL_ARRAY(pl_line_run) lines;
    char *key; /* owned: the field's name, for a user's problem, whose values are JSON in
                  `characters` */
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

bool pl_value_note_line(pl_value *value, size_t item, size_t line, pl_error *error);
size_t pl_value_line(const pl_value *value, size_t item);

#define pl_fail_item(error, value, item, ...)                                                      \
    pl_fail_at(error, (value)->file, pl_value_line(value, item), __VA_ARGS__)

#endif
