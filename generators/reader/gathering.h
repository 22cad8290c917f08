/* An instance in the making, and what the reader's parts share. */
#ifndef PL_GENERATORS_READER_GATHERING_H
#define PL_GENERATORS_READER_GATHERING_H

#include "generators/reader/labels.h"
#include "generators/reader/reader.h"
#include "generators/reader/syntax.h"

typedef struct {
    pl_lexer *lexer;
    const pl_generator *assumed;
    const pl_problem *problem; /* if that is a user's own */
    pl_instance_handler *handle;
    void *context;
    pl_error *error;
    size_t instances;
    pl_characters answer; /* as JSON, before it is known whose it is */

    bool is_labelled;      /* the text is, so that nothing else counts */
    bool is_code;          /* it has shown itself to be a program */
    pl_label_kind section; /* the last label */
    size_t value_end;      /* the line on which the last value ended */

    struct pl_gathered {
        pl_record record;
        size_t unnamed;            /* how many values came before the first with a name */
        const pl_generator *named; /* by its "puzzle" key */
        bool is_an_object;         /* in which keys that mean nothing are ignored */
        bool is_answered;          /* so the next key begins another instance */
        const char *stray;         /* the last key, if the next instance could have it as well */
        size_t stray_gap;          /* the lines between that and the value before it */
        unsigned claimed_by;       /* a bit for each kind of label */
        pl_characters claim;       /* the answer of the kind that wins */
        size_t claim_line;
        bool claim_is_loose;
    } now;
} pl_gathering;

/* gathering.c: the record. What reads a value goes from its first token to its last. A NULL key is
 * that of a value without a name, and a key that no puzzle has is passed over. */
bool pl_knows_key(const pl_gathering *g, const char *key);
bool pl_gather_value(pl_gathering *g, const char *key);
bool pl_claim(pl_gathering *g, pl_label_kind kind, size_t line); /* takes `answer` */
bool pl_deliver(pl_gathering *g);
void pl_begin_record(pl_gathering *g);

static inline bool pl_has_claim(const pl_gathering *g, pl_label_kind kind) {
    return g->now.claimed_by >> kind & 1;
}

/* puzzles.c and arguments.c: what a record means. A NULL puzzle or key stands for any. The field
 * has no name if there is none. */
pl_field pl_field_for(const pl_generator *puzzle, const char *key);
const pl_generator *pl_puzzle_by_keys(const pl_record *record);
bool pl_puzzle_awaits_argument(const pl_gathering *g);
bool pl_deliver_puzzle(pl_gathering *g, pl_given given);
bool pl_deliver_arguments(const pl_gathering *g, pl_given given);

/* object.c: the first reads one into the record, and the next two deliver each. */
bool pl_gather_object(pl_gathering *g);
bool pl_read_objects(pl_gathering *g);
bool pl_read_only_objects(pl_gathering *g);
bool pl_begins_objects(pl_token *token);

/* runs.c: values in a text. From here on, what reads leaves the lexer at the next token. */
const char *pl_key_of(const pl_gathering *g, const pl_token *word, char key[PL_KEY_BYTES]);
bool pl_is_own_name(const pl_gathering *g, const pl_token *word);
pl_token *pl_after_name(const pl_gathering *g, pl_token *name); /* and its `=` or `:`; or NULL */
bool pl_stands_alone(pl_token *token);
bool pl_begins_argument(const pl_gathering *g, pl_token *token);
bool pl_read_argument(pl_gathering *g, const char *key_if_unnamed);
bool pl_read_bare_answer(pl_gathering *g);
bool pl_read_run(pl_gathering *g);
bool pl_read_claim(pl_gathering *g, pl_label_kind kind, const char *name);
bool pl_flush(pl_gathering *g); /* delivers the record, if it holds an instance */

/* calls.c, code.c and text.c: where values stand in a text. */
bool pl_asserts(pl_token *token);
const pl_signature *pl_signature_at(const pl_gathering *g, pl_token *token); /* NULL if no call */
bool pl_read_call(pl_gathering *g);
bool pl_read_unlabelled(pl_gathering *g);
bool pl_read_text(pl_gathering *g);

#endif
