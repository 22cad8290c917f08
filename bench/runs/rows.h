/* The columns of summary.csv and samples.csv. Both are pl_piece_writers for a pl_result. */
#ifndef PL_BENCH_RUNS_ROWS_H
#define PL_BENCH_RUNS_ROWS_H

#include <stdbool.h>
#include <stdio.h>

void pl_write_summary(const void *result, bool first, FILE *out);
void pl_write_samples(const void *result, bool first, FILE *out);

#endif
