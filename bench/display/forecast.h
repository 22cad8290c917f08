/* What --dry-run prints: cases, with the time and the memory that they should take. */
#ifndef PL_BENCH_DISPLAY_FORECAST_H
#define PL_BENCH_DISPLAY_FORECAST_H

#include "bench/cases/footprint.h"
#include "bench/display/table.h"

typedef struct {
    const pl_case *c;
    pl_footprint footprint;
} pl_forecast;

void pl_print_forecasts(const pl_forecast *forecasts, size_t count, double most_seconds,
                        pl_format format, FILE *out);

#endif
