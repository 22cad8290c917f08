/* Where each case's rows lie in a table that the lab wrote, so that cases can
 * be kept, dropped or copied byte for byte. To read the values, see load.h. */
#ifndef PL_BENCH_RUNS_SPANS_H
#define PL_BENCH_RUNS_SPANS_H

#include "bench/cases/case.h"

typedef struct {
    uint64_t key; /* a hash of the cells that name the case */
    uint64_t offset, bytes;
    size_t line, rows;
    size_t ok_rows, failed_rows; /* in a summary */
} pl_row_span;

typedef struct {
    pl_row_span header; /* its key is a hash of all of it; no bytes if it is not whole */
    PL_ARRAY(pl_row_span) cases;
    bool torn; /* whether the file ends within a row, which is then in no span */
} pl_spans;

bool pl_find_spans(const char *path, pl_spans *spans, pl_error *error);

bool pl_key_of_case(const pl_case *c, uint64_t *key, pl_error *error);

bool pl_copy_span(const char *path, const pl_row_span *span, FILE *out, pl_error *error);

#endif
