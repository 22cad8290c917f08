/* How a solver fared on a case. */
#ifndef PL_BENCH_WORKERS_VERDICT_H
#define PL_BENCH_WORKERS_VERDICT_H

#include <stddef.h>
#include <stdint.h>

#include "generators/support/error.h"

typedef enum { PL_OK, PL_WRONG, PL_CRASH, PL_TIMEOUT, PL_MEMORY, PL_SKIPPED } pl_status;

#define PL_NO_INSTANCE SIZE_MAX

/* All zeros is PL_OK. */
typedef struct {
    pl_status status;
    int32_t answer;  /* if it was wrong */
    size_t instance; /* the one it failed on, or PL_NO_INSTANCE */
    char cause[160];
    size_t right_answers; /* after a check: how many it gave */
} pl_verdict;

void pl_verdict_set(pl_verdict *verdict, pl_status status, size_t instance, const char *format, ...)
    PL_PRINTF(4);

const char *pl_status_name(pl_status status);

static inline bool pl_counts_against(pl_status status) {
    return status != PL_OK && status != PL_SKIPPED;
}

#endif
