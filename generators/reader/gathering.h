/* An instance in the making: what the reader's parts share. */
#ifndef PL_GENERATORS_READER_GATHERING_H
#define PL_GENERATORS_READER_GATHERING_H

#include "generators/problem/problem.h"
#include "generators/reader/labels.h"
#include "generators/reader/reader.h"
#include "generators/reader/value.h"

typedef struct {
    pl_lexer lexer;
    const pl_generator *assumed;
    const pl_problem *problem; /* if that is a user's own */
    pl_instance_handler *handle;
    void *context;
    pl_error *error;
    size_t instances;

    pl_record record;
    size_t unnamed;            /* how many of its values, the first ones, came without a name */
    const pl_generator *named; /* by its "puzzle" key */
    struct {
        pl_characters json; /* empty if there is none */
        size_t line;
    } claims[PL_CLAIMS]; /* of its answer, by label */
    int depth;           /* of objects */
} pl_gathering;

/* The field of this key, with no name if no puzzle that the record could be has one. A NULL key
 * gives limits wide enough for any field. */
pl_field pl_field_for(const pl_gathering *g, const char *key);

/* For a user's problem, a field of any name. */
static inline pl_field pl_field_named(const char *key) {
    return (pl_field){.name = key, .identifies = true};
}

/* Reads an answer in the same way as pl_gather_value does. */
bool pl_gather_claim(pl_gathering *g, pl_label label, const char *name, int closing);

/* With PL_NO_LABEL, of any kind. */
bool pl_has_claim(const pl_gathering *g, pl_label label);

/* The answer that counts, as JSON, or NULL. */
static inline const char *pl_claim_of(const pl_gathering *g, size_t *line) {
    for (size_t i = 0; i < PL_CLAIMS; i++) {
        if (g->claims[i].json.count == 0) continue;
        *line = g->claims[i].line;
        return g->claims[i].json.items;
    }
    return NULL;
}

/* Makes the values of a user's problem one instance, or if they have no names perhaps several, and
 * hands those on. */
bool pl_deliver_arguments(pl_gathering *g);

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
bool pl_read_text(pl_gathering *g, bool only_json);

#endif
