/* Values as compact JSON text, the one form in which solutions get arguments and give answers.
 * There are no blanks and no objects, and a real may be NaN or Infinity. Text is trusted to be such
 * a value, but is never read past its end. */
#ifndef PL_GENERATORS_PROBLEM_JSON_H
#define PL_GENERATORS_PROBLEM_JSON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

const char *pl_json_end(const char *value);

/* A sequence is a list, or a string of characters. Its first item follows its opening mark. */
static inline bool pl_json_is_sequence(const char *value) {
    return *value == '[' || *value == '"';
}

static inline bool pl_json_has_item(const char *sequence, const char *item) {
    return *item && *item != (*sequence == '[' ? ']' : '"');
}

const char *pl_json_next_item(const char *sequence, const char *item);
size_t pl_json_length(const char *sequence);

#define PL_FOR_EACH_ITEM(item, sequence)                                                           \
    for (const char *(item) = (sequence) + 1; pl_json_has_item(sequence, item);                    \
         (item) = pl_json_next_item(sequence, item))

/* How a byte stands in a string. Returns its length. */
size_t pl_json_escape(unsigned char byte, char text[8]);

/* The byte that stands at `*at` in a string, moving on. */
char pl_json_unescape(const char **at);

typedef enum {
    PL_EXACT,
    PL_UNORDERED,
    PL_NESTED /* in any order at any depth */,
    PL_CLOSE,
    /* The second is as a person wrote it: its reals are rounded, and a tree may end in nulls. */
    PL_AS_CLAIMED
} pl_likeness;

/* Numbers count by value, and a truth as 0 or 1. Unordered, a list's own items may stand in any
 * order. */
bool pl_json_alike(const char *a, const char *b, pl_likeness how);

/* The one rule for numbers that are close. */
bool pl_numbers_are_close(double a, double b);

#endif
