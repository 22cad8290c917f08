/* The figures of a case whose variants are revisions. */
#ifndef PL_BENCH_MEASURE_REVISIONS_H
#define PL_BENCH_MEASURE_REVISIONS_H

#include "bench/engines/engine.h"

/* Gives each running variant its `steady_ns`, from the rounds so far. */
void pl_steady_revisions(pl_measurement *m);

/* Whether those show a step that may as well lie at the commit before or after. */
bool pl_a_step_is_in_doubt(pl_measurement *m);

#endif
