/* Numbers as people read them: three significant digits, in a unit that suits. */
#ifndef PL_BENCH_DISPLAY_UNITS_H
#define PL_BENCH_DISPLAY_UNITS_H

#include <stdbool.h>

#include "bench/statistics/estimates.h"

/* Empty for NAN, and for an interval without ends. */
const char *pl_show_time(double ns);
const char *pl_show_ratio(double ratio);
const char *pl_show_bytes(double bytes);
const char *pl_show_count(double count);

/* By a unit as comparisons have it: "ns", "instructions" or "bytes". */
const char *pl_show_in(const char *unit, double value);

/* By the counter's name, which may say that it counts bytes. */
const char *pl_show_counter(const char *name, double value);

/* Whether a counter is a rate of bytes or of items, which its unit then tells. */
bool pl_is_throughput(const char *counter);

/* The two ends in the unit and to the digit of the value, rounded outward. */
const char *pl_show_time_interval(pl_interval ns);
const char *pl_show_ratio_interval(pl_interval ratio);

/* A ratio as the change that it makes: "+4.2%", and "-0.3% to +1.1%", rounded outward. */
const char *pl_show_change(double ratio);
const char *pl_show_change_interval(pl_interval ratio);

/* Roughly: "40 s", "3 min". */
const char *pl_show_duration(double seconds);

#endif
