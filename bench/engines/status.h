/* How a variant fared on a case. */
#ifndef PL_BENCH_ENGINES_STATUS_H
#define PL_BENCH_ENGINES_STATUS_H

#include <stddef.h>
#include <stdint.h>

#include "bench/cases/reason.h"
#include "support/error.h"

typedef enum {
    PL_OK,
    PL_WRONG,
    PL_CRASH,
    PL_TIMEOUT,
    PL_MEMORY,
    PL_ERROR,
    PL_SKIPPED,
    PL_UNMEASURED,
    PL_STATUS_CODES
} pl_status_code;

#define PL_NO_INSTANCE SIZE_MAX

/* All zeros is PL_OK. */
typedef struct {
    pl_status_code code;
    pl_reason reason;     /* if it is PL_UNMEASURED */
    size_t instance;      /* the one it failed on, or PL_NO_INSTANCE */
    const char *given;    /* the answer, or a part of it, if it was wrong */
    const char *cause;    /* unless it is PL_OK */
    size_t right_answers; /* after a check: how many it gave */
} pl_status;

void pl_status_set(pl_status *status, pl_status_code code, size_t instance, const char *format, ...)
    PL_PRINTF(4);

pl_status pl_unmeasured(pl_reason reason);

const char *pl_status_name(pl_status_code code);

static inline bool pl_counts_against(pl_status_code code) {
    return code != PL_OK && code < PL_SKIPPED;
}

#endif
