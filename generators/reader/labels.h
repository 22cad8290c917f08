/* Words such as "Output", which say what follows them. */
#ifndef PL_GENERATORS_READER_LABELS_H
#define PL_GENERATORS_READER_LABELS_H

#include "generators/reader/lexer.h"

/* Of an instance's claimed answers, the first of these kinds wins. An ANSWER is a word that code
 * and prose have too. */
typedef enum {
    PL_EXPECTED,
    PL_OUTPUT,
    PL_ANSWER_WORD,
    PL_INPUT,
    PL_PROSE,
    PL_PRINTOUT,
    PL_NO_LABEL
} pl_label;

enum { PL_CLAIMS = PL_INPUT, PL_PLAIN_NAME_BYTES = 32 };

static inline bool pl_label_claims(pl_label label) {
    return label < PL_INPUT;
}

/* The token in lower case, less any underscores and a number at the end: dead_ends2 is deadends. */
void pl_plain_name(const pl_lexer *lexer, char name[PL_PLAIN_NAME_BYTES]);

pl_label pl_label_named(const char *plain_name);

/* What a word such as "Correct" or "My" makes of an "Output" or an "Answer" after it. */
pl_label pl_label_qualified_by(const char *plain_name);

#endif
