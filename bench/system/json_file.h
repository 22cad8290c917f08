/* JSON files, however they were saved, up to a limit. What is wrong with one is PL_BAD_INPUT. */
#ifndef PL_BENCH_SYSTEM_JSON_FILE_H
#define PL_BENCH_SYSTEM_JSON_FILE_H

#include <jansson.h>

#include "support/error.h"

/* The text is the caller's to free. NULL on failure. */
char *pl_read_json_text(const char *path, pl_error *error);

/* A new value, or NULL. */
json_t *pl_read_json(const char *path, pl_error *error);

#endif
