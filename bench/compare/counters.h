/* Which of a benchmark's own counters differ between two sides. */
#ifndef PL_BENCH_COMPARE_COUNTERS_H
#define PL_BENCH_COMPARE_COUNTERS_H

#include "bench/runs/row.h"

typedef struct {
    const char *name;
    double base, new;
} pl_counter_change;

typedef PL_ARRAY(pl_counter_change) pl_counter_changes;

/* It leaves out rates, and any other counter that may only follow the time or the noise. */
pl_counter_changes pl_changed_counters(const pl_row *base, const pl_row *new);

/* "from 12.0k to 24.0k (+100.0%)". */
const char *pl_show_counter_change(const pl_counter_change *change);

/* All of them, each after its name. */
const char *pl_show_counter_changes(const pl_counter_changes *changes);

#endif
