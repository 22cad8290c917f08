/* A measured case as rows of a run's tables. */
#ifndef PL_BENCH_RUNS_ROWS_H
#define PL_BENCH_RUNS_ROWS_H

#include "bench/engines/engine.h"
#include "bench/runs/columns.h"
#include "bench/runs/folder.h"
#include "bench/system/csv.h"

/* What the writers take. Without a measurement, they write only headers. */
typedef struct {
    const pl_measurement *m;
    const char *allocator;
} pl_measured_case;

/* A case without counters writes nothing at all of their table. */
extern pl_piece_writer *const pl_table_writers[PL_TABLES];

/* The columns that name a case, from `puzzle` to `seed`, and a row, from `puzzle` to `isa`. */
void pl_csv_case(pl_csv *csv, const pl_case *c);
void pl_csv_identity(pl_csv *csv, const pl_case *c, const pl_variant *variant);

const char *pl_name_hash(uint64_t hash);

#endif
