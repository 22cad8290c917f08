/* A measured case as plain data: a row for each solver, with its intervals. */
#ifndef PL_BENCH_MEASURE_RESULT_H
#define PL_BENCH_MEASURE_RESULT_H

#include "bench/measure/race.h"
#include "bench/statistics/estimates.h"

/* A figure that a row lacks is NAN. */
typedef struct {
    const pl_variant *variant;
    const pl_entrant *entrant;
    pl_interval time_ns, speedup, over_floor;
    const double *restart_ns; /* the mean time for a solve in each restart; NULL unless it is ok */
} pl_row;

/* Borrows the case and the race. */
typedef struct {
    const pl_case *c;
    const pl_race *race;
    pl_row rows[PL_MOST_VARIANTS];
    pl_row floor;    /* has no variant, and only times; none if the race had no floor */
    double *numbers; /* owned */
} pl_result;

/* Free `result->numbers` even if this fails. */
bool pl_summarise(const pl_case *c, const pl_race *race, pl_result *result, pl_error *error);

/* Whether the interval of the two rows' paired ratio holds 1. Both are ok. */
bool pl_rows_tie(const pl_result *result, const pl_row *a, const pl_row *b);

#endif
