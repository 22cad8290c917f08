/* Text from users, made fit to store and to show. */
#ifndef PL_BENCH_SYSTEM_TEXT_H
#define PL_BENCH_SYSTEM_TEXT_H

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "support/memory.h"

/* The bytes may be zeros. */
bool pl_is_utf8(const char *bytes, size_t length);

/* Turns each byte that is not part of a valid UTF-8 character into '?'. */
void pl_mend_utf8(char *text);

/* The same, and so for control characters, which could drive a terminal or break a line. */
void pl_make_printable(char *text);
const char *pl_printable(const char *text);

/* Leaves in a program's output what a terminal would show, as valid UTF-8 that ends in a zero.
 * There must be room for that. */
void pl_keep_what_shows(char *output, size_t bytes);

/* A new string. JSON holds only valid UTF-8, and a path need not be. */
json_t *pl_json_text(const char *text);

/* "" and NAN where the key is absent or null. */
const char *pl_text_in(const json_t *object, const char *key);
double pl_number_in(const json_t *object, const char *key);

/* A copy that outlasts the object. */
static inline const char *pl_kept_text_in(const json_t *object, const char *key) {
    return pl_text("%s", pl_text_in(object, key));
}

/* Prints at most `length` bytes so that they stay text in XML, in an attribute too. */
void pl_print_xml(const char *text, size_t length, FILE *out);

/* Prints one word as a shell would need it. */
void pl_print_quoted(const char *word, FILE *out);

/* Turns all but letters, digits, '.' and '_' into '-', and keeps 127 bytes, so that the text can
 * name a file. */
const char *pl_file_name_from(const char *text);

/* NULL is the same as NULL alone. */
bool pl_same_text(const char *a, const char *b);

/* About its first so many bytes, with an ellipsis if there were more. */
const char *pl_shortened(const char *text, size_t bytes);

size_t pl_character_count(const char *text);

/* Of the text with its end, and of the hash so far. */
uint64_t pl_hash_text(const char *text, uint64_t hash);

/* With `escape` before each of the `special` characters. */
const char *pl_escaped(const char *text, const char *special, char escape);

#endif
