/* What the files on the judge's side of this puzzle share. */
#ifndef PL_GENERATORS_SNAKES_JUDGE_H
#define PL_GENERATORS_SNAKES_JUDGE_H

#include "generators/judge.h"
#include "generators/snakes/layout.h"

enum { LONGEST_SIDE = 20 };

bool pl_snakes_awkward(pl_random *random, uint32_t percent, pl_instance *instance, pl_error *error);
bool pl_snakes_mutate(pl_random *random, pl_instance *instance, pl_error *error);
pl_simplification pl_snakes_simplify(pl_instance *instance, size_t step);

#endif
