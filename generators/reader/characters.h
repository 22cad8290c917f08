/* Turns what word processors, web pages and Chinese keyboards make of ASCII back into ASCII. */
#ifndef PL_GENERATORS_READER_CHARACTERS_H
#define PL_GENERATORS_READER_CHARACTERS_H

#include "support/text_file.h"

/* Given the first byte of a character or of an HTML entity, takes the rest from the source. Returns
 * a code point; U+FFFD for what is not UTF-8, and a space for what cannot be seen. */
int pl_plain_character(pl_text_file *source, int first);

#endif
