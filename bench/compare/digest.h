/* What of a comparison fits on one screen. The terminal, comparison.md and the page all show it. */
#ifndef PL_BENCH_COMPARE_DIGEST_H
#define PL_BENCH_COMPARE_DIGEST_H

#include "bench/compare/comparison.h"

typedef PL_ARRAY(const pl_pair *) pl_pair_list;

typedef struct {
    const char *text;
    const char *flame_graph; /* the file that the text ends with, or "" */
} pl_note;

/* It points into the comparison. */
typedef struct {
    const char *tally; /* such as "2 slower, 98 same" */
    const char *mean;  /* a sentence, or "" if fewer than two rows have a change */
    pl_pair_list rows; /* the worst first */
    bool *is_shown;    /* for each of those */
    PL_ARRAY(pl_note) notes;
    size_t folded_notes;
} pl_digest;

pl_digest pl_digest_comparison(const pl_comparison *comparison);

/* All that there is to say of one row, after its name. The text is "" if there is nothing. */
pl_note pl_note_on(const pl_pair *row);

#endif
