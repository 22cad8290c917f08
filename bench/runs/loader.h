/* What the readers of a run's tables share. */
#ifndef PL_BENCH_RUNS_LOADER_H
#define PL_BENCH_RUNS_LOADER_H

#include "bench/runs/columns.h"
#include "bench/runs/folder.h"
#include "bench/runs/load.h"
#include "bench/runs/meta.h"
#include "bench/system/places.h"
#include "bench/system/sheet.h"
#include "bench/system/text.h"

typedef struct {
    pl_rows *rows;
    /* From a row's identity to its place; and, less the isa, to the latest such row's. */
    json_t *places;
} pl_loader;

bool pl_load_summary(const char *folder, pl_loader *l, pl_error *error);

/* The summary's row that a row of another table belongs to, or NULL. */
pl_row *pl_summary_row_of(const pl_loader *l, const pl_sheet *sheet);

/* Adds the rounds and the counters to the rows. */
bool pl_load_samples(const char *folder, pl_loader *l, pl_error *error);

#endif
