/* Why a row was not measured, or why its figures need care. Decisions go by these codes, and the
 * sentences are only for people. */
#ifndef PL_BENCH_CASES_REASON_H
#define PL_BENCH_CASES_REASON_H

typedef enum {
    PL_NO_REASON,

    /* Of a row that was not measured. */
    PL_OUT_OF_TIME, /* this and the last keep a comparison from passing */
    PL_STILL_RUNNING,
    PL_ONLY_IN_BASE,
    PL_OTHER_INSTANCES,
    PL_UNKNOWN_HERE,
    PL_TOO_QUICK,

    /* Of a row that is ok. The first two leave only a slowdown certain. */
    PL_NO_CONTROL,
    PL_SLOW_FIRST_RUN,
    PL_REMEMBERS_ANSWERS,
    PL_WAITS,
    PL_RUNS_FAILED,
    PL_TIMES_ITSELF,
    PL_OWN_DATA,

    PL_REASONS
} pl_reason;

typedef struct {
    const char *code; /* in the column `reason` */
    const char *sentence;
} pl_reason_info;

extern const pl_reason_info pl_reasons[PL_REASONS];

#endif
