/* Runs the instance reader on a text. */
#ifndef PL_TESTS_SUPPORT_READING_H
#define PL_TESTS_SUPPORT_READING_H

#include <stddef.h>

#include "support/error.h"

typedef struct {
    char answers[256]; /* for each instance: its answer, @ and its line, and = and any stated answer
                        */
    pl_error error;
    bool ok;
} reading;

/* A real file, so that decoding and chunking take part. It lasts until its descriptor is closed. */
int file_of(const void *bytes, size_t length, char path[32]);

reading read_bytes(const void *bytes, size_t length);

/* With each ' taken for a double quote. */
reading read_text(const char *text);

#endif
