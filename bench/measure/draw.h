/* How much a figure depends on which instances happened to be drawn. */
#ifndef PL_BENCH_MEASURE_DRAW_H
#define PL_BENCH_MEASURE_DRAW_H

#include "bench/engines/engine.h"

/* Times each variant on the same slices of the pool, in about `seconds`. Does nothing unless the
 * pool is a random draw, and the variants are rivals rather than versions of one thing. */
bool pl_probe_draw(pl_measurement *m, double seconds, pl_error *error);

/* An interval for this pool, as one for its family. It is of the time of `over`, or of its ratio to
 * that of `under`, which may be NULL. */
pl_interval pl_cover_draw(const pl_measurement *m, pl_interval interval, const pl_result *over,
                          const pl_result *under);

#endif
