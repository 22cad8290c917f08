/* What the files that find instances in pasted text share. Each step takes one thing from the
 * present token, and leaves the lexer at the next to look at. */
#ifndef PL_GENERATORS_READER_SCANNER_H
#define PL_GENERATORS_READER_SCANNER_H

#include "generators/reader/gathering.h"

#define PL_AMBIGUOUS                                                                               \
    " may belong to the instance before it or to the one after; begin each with 'Input:'"

typedef struct {
    pl_gathering *g;
    bool is_labelled;      /* the text is, so that nothing else counts */
    pl_label_kind section; /* the last label */
    bool is_answered;      /* so the next key begins another instance */

    /* To tell whose a `start` or an `expected` is. */
    size_t value_end;       /* the line on which the record's last value ended */
    size_t gap;             /* the lines between that value and the one before it */
    size_t loose_claim_gap; /* the same for an `expected =` after it */
} pl_scanner;

static inline void pl_advance(pl_lexer *lexer) {
    pl_move_to(lexer, pl_after(lexer, lexer->at));
}

/* Delivers the record, if it holds an instance. */
bool pl_flush(pl_scanner *s);

/* The field that a word names, as a pl_field_for. */
pl_field pl_field_at(const pl_gathering *g, const pl_token *word);

/* The first token after `name =` or `name:`, or NULL if this is none. */
pl_token *pl_after_name(const pl_gathering *g, pl_token *name);

/* Whether a value by itself begins here. The second takes `name = value` too. */
bool pl_stands_alone(pl_lexer *lexer, pl_token *token);
bool pl_begins_argument(const pl_gathering *g, pl_token *token);

/* Reads one, after beginning the next record if it cannot be part of this one. `its_key` is for a
 * value without a name, and may be NULL. The second reads all that follow one another. */
bool pl_read_argument(pl_scanner *s, const char *its_key);
bool pl_read_run(pl_scanner *s);

/* From its first token. */
bool pl_read_claim(pl_scanner *s, pl_label_kind kind, const char *name);

/* In a text without labelled examples: code, or values that were pasted by themselves. */
bool pl_read_unlabelled(pl_scanner *s);

/* Test code: a call of the function, and any assertion around it. */
bool pl_begins_call(const pl_gathering *g, pl_token *token);
bool pl_read_call(pl_scanner *s);

#endif
