/* The runtime of ASan and UBSan, which a worker loads before a solution that was built for them. */
#ifndef PL_BENCH_BUILD_SANITIZERS_H
#define PL_BENCH_BUILD_SANITIZERS_H

#include "bench/system/scratch.h"

/* The library that a linker takes for that file. NULL if it is not there. */
const char *pl_sanitizer_library(const char *file);

/* The words that start a program under the runtime, to go before the program's own. */
const char *const *pl_sanitizer_words(const char *runtime);

/* In the environment of a process that is about to run those words. */
void pl_set_sanitizer_options(bool names_lines);

/* Keeps the start of what such a program said, without the lab's own frames in a report. */
bool pl_trim_sanitizer_report(pl_scratch *messages, pl_error *error);

/* Tries it, once for each runtime. */
bool pl_sanitizer_starts(const char *runtime, bool *starts, pl_error *error);

#endif
