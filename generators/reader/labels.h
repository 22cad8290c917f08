/* Words such as "Output", which say what follows them. */
#ifndef PL_GENERATORS_READER_LABELS_H
#define PL_GENERATORS_READER_LABELS_H

#include "generators/reader/lexer.h"

typedef enum {
    /* Of an instance's claimed answers, the first of these three wins. */
    PL_EXPECTED,
    PL_OUTPUT,
    PL_ANSWER_WORD, /* one that code and prose have too */

    PL_INPUT,
    PL_TEST_BOX, /* an editor's, whose lines may be in one pair of quotes */
    PL_EXAMPLE,
    PL_PROSE,
    PL_PRINTOUT,
    PL_NO_LABEL
} pl_label_kind;

enum { PL_PLAIN_NAME_BYTES = 32 };

typedef struct {
    pl_label_kind kind;
    int mark;       /* the ':' or '=' after it, or 0 */
    pl_token *rest; /* the first token after both */
} pl_label;

static inline bool pl_label_claims(pl_label_kind kind) {
    return kind < PL_INPUT;
}

static inline bool pl_label_begins_instance(pl_label_kind kind) {
    return kind >= PL_INPUT && kind <= PL_EXAMPLE;
}

/* The token in lower case, less any underscores and a number at the end: dead_ends2 is deadends. */
void pl_plain_name(const pl_token *token, char name[PL_PLAIN_NAME_BYTES]);

pl_label_kind pl_label_named(const char *plain_name);

/* A label has a colon after it, or begins a line that has at most a number besides. An answer's may
 * have an equals sign instead. */
pl_label pl_label_at(pl_token *token);

#endif
