/* A run's tables, and the columns of its summary, for the writer and the readers alike. */
#ifndef PL_BENCH_RUNS_COLUMNS_H
#define PL_BENCH_RUNS_COLUMNS_H

#include <stdio.h>

#include "bench/runs/row.h"

/* In the order in which a case is written, so that a summary's row never lacks the rest. */
enum { PL_SAMPLES_TABLE, PL_COUNTERS_TABLE, PL_SUMMARY_TABLE, PL_TABLES };

extern const char *const pl_table_names[PL_TABLES];

/* Every table begins with these, of which the first five name the case. */
#define PL_IDENTITY "puzzle", "family", "size", "params", "seed", "solver", "isa"

enum { PL_CASE_COLUMNS = 5 };

typedef enum {
    PL_TEXT_CELL,
    PL_SIZE_CELL, /* a text, which is a whole number or empty */
    PL_FLAG_CELL, /* a bool, as "yes" or "no"; a run without the column means "yes" */
    PL_STATUS_CELL,
    PL_REASON_CELL,
    PL_SIDE_CELL,
    PL_NUMBER_CELL, /* a double */
    PL_FIGURE_CELL, /* a double that only an ok row has */
} pl_cell_type;

typedef enum {
    PL_REQUIRED_COLUMN,
    PL_OPTIONAL_COLUMN,
    /* Optional too, and left out of another tool's results. A store knows those by a hash of their
     * summary, so its columns must never change. Every new column is of this kind. */
    PL_LATER_COLUMN,
} pl_presence;

typedef struct {
    const char *name;
    pl_cell_type type;
    size_t offset; /* in a pl_row */
    int decimals;
    pl_presence presence;
} pl_column;

/* Ends at a NULL name. */
extern const pl_column pl_summary_columns[];

/* An ok row with nothing in it. */
pl_row pl_blank_row(void);

static inline bool pl_holds_numbers(const pl_column *column) {
    return column->type == PL_NUMBER_CELL || column->type == PL_FIGURE_CELL;
}

/* The row's field for a column, which has the type that the column says. */
static inline void *pl_field_at(const pl_row *row, const pl_column *column) {
    return (char *)row + column->offset;
}

/* A cell as it is saved: the first for a column that holds numbers, the second for any other. */
double pl_number_at(const pl_row *row, const pl_column *column);
const char *pl_text_at(const pl_row *row, const pl_column *column);

/* Both write the columns up to those of the presence `last`. */
void pl_write_summary_header(pl_presence last, FILE *out);
void pl_write_summary_row(const pl_row *row, pl_presence last, FILE *out);

#endif
