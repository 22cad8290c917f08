/* An instance in the making: what the reader's parts share. */
#ifndef PL_GENERATORS_READER_GATHERING_H
#define PL_GENERATORS_READER_GATHERING_H

#include "generators/problem/problem.h"
#include "generators/reader/labels.h"
#include "generators/reader/reader.h"
#include "generators/reader/value.h"

typedef struct {
    pl_lexer *lexer;
    const pl_generator *assumed;
    const pl_problem *problem; /* if that is a user's own */
    pl_instance_handler *handle;
    void *context;
    pl_error *error;
    size_t instances;

    pl_record record;
    size_t unnamed; /* how many of its values, the first ones, came without a name */
    bool claim_is_loose;
    bool is_an_object;         /* in which keys that mean nothing are ignored */
    const pl_generator *named; /* by its "puzzle" key */
    struct {
        pl_characters json; /* empty if there is none */
        size_t line;
    } claims[PL_CLAIMS]; /* of its answer, by label */
} pl_gathering;

/* The field of this key, with no name if no puzzle that the record could be has one. A NULL key
 * gives limits wide enough for any field. */
pl_field pl_field_for(const pl_gathering *g, const char *key);

/* For a user's problem, a field of any name. */
static inline pl_field pl_field_named(const char *key) {
    return (pl_field){.name = key, .identifies = true};
}

/* With PL_NO_LABEL, of any kind. */
bool pl_has_claim(const pl_gathering *g, pl_label_kind label);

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

/* Each adds what begins at the present token to the record, and ends at its last. */
bool pl_gather_value(pl_gathering *g, pl_field field);
bool pl_gather_object(pl_gathering *g);

/* Whether the key belongs to another puzzle than one already in the record does. */
bool pl_key_is_foreign(const pl_gathering *g, const char *key);

/* Whether the record has only unnamed values, and can take another. */
bool pl_awaits_argument(const pl_gathering *g);

/* Makes the record an instance, hands that on, and begins an empty record. */
bool pl_deliver(pl_gathering *g);
void pl_begin_record(pl_gathering *g);

/* An object or a list of them, each of which is delivered. */
bool pl_begins_objects(pl_lexer *lexer, pl_token *token);
bool pl_read_objects(pl_gathering *g);

/* From the first token to the end. */
bool pl_read_only_objects(pl_gathering *g);
bool pl_read_text(pl_gathering *g);

#endif
