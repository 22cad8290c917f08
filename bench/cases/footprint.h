/* How much memory a case should take. */
#ifndef PL_BENCH_PLAN_FOOTPRINT_H
#define PL_BENCH_PLAN_FOOTPRINT_H

#include "bench/cases/case.h"

/* Of a whole case; nothing for one without instances. Makes the case's first instance, to ask the
 * solvers about it, unless that alone is too much. */
bool pl_case_footprint(const pl_case *c, pl_footprint *footprint, pl_error *error);

#endif
