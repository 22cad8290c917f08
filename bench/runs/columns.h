/* A run's tables, and the columns of its summary, for the writer and the readers alike. */
#ifndef PL_BENCH_RUNS_COLUMNS_H
#define PL_BENCH_RUNS_COLUMNS_H

#include <stdbool.h>

/* In the order in which a case is written, so that a summary's row never lacks the rest. */
enum { PL_SAMPLES_TABLE, PL_COUNTERS_TABLE, PL_SUMMARY_TABLE, PL_TABLES };

extern const char *const pl_table_names[PL_TABLES];

/* Every table begins with these, of which the first five name the case. */
#define PL_IDENTITY "puzzle", "family", "size", "params", "seed", "solver", "isa"

enum { PL_CASE_COLUMNS = 5 };

typedef struct {
    const char *name;
    enum {
        PL_TEXT,
        PL_FLAG,   /* "yes" or "no"; a run without the column means "yes" */
        PL_FIGURE, /* only an ok row has it */
        PL_NUMBER_OF_ANY_ROW,
    } kind;
    int decimals;
    bool required;
} pl_column;

/* Those after the identity. Ends at a NULL name. */
extern const pl_column pl_summary_columns[];

#endif
