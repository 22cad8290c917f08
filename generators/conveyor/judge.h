/* What the files on the judge's side of this puzzle share. */
#ifndef PL_GENERATORS_CONVEYOR_JUDGE_H
#define PL_GENERATORS_CONVEYOR_JUDGE_H

#include "generators/judge.h"
#include "solvers/conveyor/moves.h"

enum { LONGEST_SIDE = 100 };

bool pl_conveyor_awkward(pl_random *random, uint32_t percent, pl_instance *instance,
                         pl_error *error);
bool pl_conveyor_mutate(pl_random *random, pl_instance *instance, pl_error *error);
pl_simplification pl_conveyor_simplify(pl_instance *instance, size_t step);

#endif
