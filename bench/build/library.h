/* Loads a user solver's library. That runs the user's code, so only a child process does it. */
#ifndef PL_BENCH_BUILD_LIBRARY_H
#define PL_BENCH_BUILD_LIBRARY_H

#include "include/puzzlelab_plugin.h"
#include "support/error.h"

/* NULL on failure. */
void *pl_open_library(const char *library, pl_error *error);

/* Returns NULL with an error unless the library is a plug-in of this version. */
const pl_plugin *pl_open_plugin(const char *library, pl_error *error);

#endif
