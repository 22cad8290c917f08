/* What the files on the judge's side of this puzzle share. */
#ifndef PL_GENERATORS_LOCK_JUDGE_H
#define PL_GENERATORS_LOCK_JUDGE_H

#include "generators/judge.h"
#include "solvers/lock/moves.h"

enum { WHEELS = 4, CODES = 10000, MOST_DEAD = 500 };

bool pl_lock_awkward(pl_random *random, uint32_t percent, pl_instance *instance, pl_error *error);
bool pl_lock_mutate(pl_random *random, pl_instance *instance, pl_error *error);
pl_simplification pl_lock_simplify(pl_instance *instance, size_t step);

#endif
