/* An instance in the making: what the reader's parts share. */
#ifndef PL_GENERATORS_READER_GATHERING_H
#define PL_GENERATORS_READER_GATHERING_H

#include "generators/reader/reader.h"
#include "generators/reader/value.h"

typedef struct {
    pl_lexer lexer;
    const pl_generator *assumed;
    pl_entry_handler *handle;
    void *context;
    pl_error *error;
    size_t instances;

    pl_record record;
    size_t unnamed;            /* how many of its values, the first ones, came without a name */
    const pl_generator *named; /* by its "puzzle" key */
    bool has_output;
    int32_t output; /* stands in for "expected" where that is absent */
} pl_gathering;

/* The field of this key, with no name if no puzzle that the record could be has one. A NULL key
 * gives limits wide enough for any field. */
pl_field pl_field_for(const pl_gathering *g, const char *key);

/* Adds a value that begins on `line`, and reads it. If `closing` is not 0, its list is already
 * open. */
bool pl_gather_value(pl_gathering *g, pl_field field, size_t line, int closing);

/* Whether the key belongs to another puzzle than one already in the record does. */
bool pl_key_is_foreign(const pl_gathering *g, const char *key);

/* Whether the unnamed values are the first, but not all, of some signature's arguments, of which
 * the next has this shape. */
bool pl_awaits_argument(const pl_gathering *g, pl_shape shape);

/* Makes the record an instance, hands that on, and starts an empty record. */
bool pl_deliver(pl_gathering *g);

/* From the token after the '{' to the '}', and delivers it. */
bool pl_read_object(pl_gathering *g, size_t line);

/* From the first token to the end of the text. */
bool pl_read_text(pl_gathering *g);

#endif
