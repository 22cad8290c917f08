/* A measured case for people: its variants from the fastest down. */
#ifndef PL_BENCH_DISPLAY_RANKING_H
#define PL_BENCH_DISPLAY_RANKING_H

#include "bench/display/table.h"
#include "bench/engines/engine.h"

/* `format` is a table or Markdown. */
void pl_print_ranking(const pl_measurement *m, pl_format format, FILE *out);

#endif
