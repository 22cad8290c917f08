/* Turns what word processors, web pages and Chinese keyboards make of ASCII back into ASCII. */
#ifndef PL_GENERATORS_READER_CHARACTERS_H
#define PL_GENERATORS_READER_CHARACTERS_H

#include <stddef.h>
#include <stdint.h>

/* The character beyond ASCII, or the HTML entity, that begins the text, and its length there.
 * Returns a code point; U+FFFD for what is not UTF-8, and a space for what cannot be seen. */
int pl_plain_character(const char *text, size_t *bytes);

#endif
