/* Writes CSV a cell at a time. Each cell is given with its column's name, so that one function
 * writes both the header and the rows, and they cannot fall out of step. */
#ifndef PL_BENCH_RUNS_CSV_H
#define PL_BENCH_RUNS_CSV_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    FILE *out;
    bool header; /* write the names instead of the values, until the row ends */
    size_t cells;
} pl_csv;

/* Text that a spreadsheet would run as a formula gets an apostrophe in front. */
void pl_csv_text(pl_csv *csv, const char *column, const char *text);

/* The cell is empty unless `known`, or for a value that is not finite. With
 * negative `decimals` it has as many digits as it needs. */
void pl_csv_whole(pl_csv *csv, const char *column, bool known, uint64_t value);
void pl_csv_real(pl_csv *csv, const char *column, int decimals, double value);

void pl_csv_end_row(pl_csv *csv);

#endif
