/* What the two files that find instances in text share. Each step takes one thing from the present
 * token, and leaves the lexer at the next to look at. */
#ifndef PL_GENERATORS_READER_SCANNER_H
#define PL_GENERATORS_READER_SCANNER_H

#include "generators/reader/gathering.h"
#include "generators/reader/value.h"

#define PL_AMBIGUOUS                                                                               \
    " may belong to the instance before it or to the one after; begin each with 'Input:'"

typedef struct {
    pl_gathering *g;
    pl_lexer *lexer;
    pl_label section;
    enum { PL_UNDECIDED, PL_ONLY_JSON, PL_MIXED } contents;
    size_t last_line;       /* of the last token that was more than decoration */
    size_t value_end;       /* the line on which the record's last value ended */
    size_t gap;             /* the lines between that value and the one before it */
    size_t loose_claim_gap; /* the same for an `expected =` after it */
    bool value_may_come;    /* in the middle of a line */
    bool after_value;

    size_t assertion_line;  /* of the last one that is still open, or 0 */
    pl_characters asserted; /* the value that stands before its call, as JSON; or empty */
} pl_scanner;

bool pl_advance(pl_scanner *s);

/* Delivers the record, if it holds an instance. */
bool pl_flush(pl_scanner *s);

/* Begins the next record if the key cannot be part of this one. */
bool pl_make_room_for(pl_scanner *s, const char *key, size_t line);

/* From a value's last token. It began on `began`. */
bool pl_end_value(pl_scanner *s, size_t began);

static inline bool pl_at_scalar(const pl_lexer *lexer) {
    return (lexer->kind >= PL_TOKEN_STRING && lexer->kind <= PL_TOKEN_NUMBER) ||
           lexer->kind == PL_TOKEN_TRUTH;
}

/* Test code: a call of the function, and a word such as assertEquals. Each looks at the present
 * word, and sets `*taken` if it is one. */
bool pl_read_call(pl_scanner *s, bool *taken);
bool pl_read_assertion(pl_scanner *s, bool *taken);

#endif
