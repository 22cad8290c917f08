/* One start of hyperfine. It neither interleaves its commands nor limits their time, so callers
 * start it afresh for each few runs, in a new order and under a deadline. */
#ifndef PL_BENCH_MEASURE_HYPERFINE_H
#define PL_BENCH_MEASURE_HYPERFINE_H

#include "bench/cases/case.h"

enum { PL_MOST_RUNS = 256 };

typedef struct {
    const char *command; /* split into words as a shell would, but no shell reads it */
    double ns[PL_MOST_RUNS];
    bool failed;
} pl_timed_command;

bool pl_need_hyperfine(pl_error *error);

/* For at most PL_MOST_VARIANTS commands. `timeout_seconds` is for one run of one. If all
 * together take too long, the failure is PL_VERDICT_AGAINST. */
bool pl_run_hyperfine(pl_timed_command *commands, size_t count, uint32_t runs,
                      double timeout_seconds, pl_error *error);

/* The words as such a command. The caller frees it; NULL when out of memory. */
char *pl_quote_command(const char *const *words);

#endif
