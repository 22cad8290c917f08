#include "generators/lock/judge.h"

static const char *inexpressible(const void *instance) {
    return ((const pl_lock *)instance)->start ? "openLock always starts at zeros" : NULL;
}

static const char *beyond_limits(const void *instance) {
    const pl_lock *lock = instance;
    if (lock->wheels != WHEELS || lock->start)
        return "the judge's locks have four wheels and start at 0000";
    if (lock->dead_count < 1 || lock->dead_count > MOST_DEAD)
        return "the judge sends 1 to 500 dead ends";
    for (uint32_t i = 0; i < lock->dead_count; i++)
        if (lock->dead[i] == lock->target) return "the judge never sends a dead target";
    return NULL;
}

static const pl_signature signatures[] = {
    {"openLock", {{"deadends", PL_STRINGS}, {"target", PL_STRING}}, inexpressible, NULL},
    {0},
};

const pl_judge pl_lock_judge = {signatures, beyond_limits, pl_lock_awkward, pl_lock_mutate,
                                pl_lock_simplify};
