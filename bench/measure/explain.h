/* --explain: what one call of a variant does, beside how long it takes. */
#ifndef PL_BENCH_MEASURE_EXPLAIN_H
#define PL_BENCH_MEASURE_EXPLAIN_H

#include "bench/engines/engine.h"

/* Gives a counter for each pl_event to the variants that ask for it, in a measurement that is timed
 * and still open. What cannot be counted before the engine's deadline, or at all, is left out, and
 * the result's `explain_detail` says why. Only a signal makes this fail. */
bool pl_explain_variants(pl_measurement *m, pl_error *error);

#endif
