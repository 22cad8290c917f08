/* A failing instance for people: ready for the judge's test box, with both answers and the path. */
#ifndef PL_BENCH_DISPLAY_COUNTEREXAMPLE_H
#define PL_BENCH_DISPLAY_COUNTEREXAMPLE_H

#include "bench/measure/shrink.h"

bool pl_print_counterexample(const pl_instances *in, const pl_variant *variant,
                             const pl_counterexample *found, FILE *out, pl_error *error);

#endif
