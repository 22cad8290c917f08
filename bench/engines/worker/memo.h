/* Whether a user's solver can remember answers, going by what it writes and not by its times. */
#ifndef PL_BENCH_ENGINES_WORKER_MEMO_H
#define PL_BENCH_ENGINES_WORKER_MEMO_H

#include "bench/engines/worker/process.h"

typedef struct {
    enum {
        PL_WRITES_NOTHING,    /* or only sets itself up, whatever it is first asked */
        PL_WRITES_RESTORABLY, /* its worker can put all of it back */
        PL_WRITES_FOR_GOOD,   /* only a new worker forgets it */
    } kind;
    /* The instance on which it sets itself up, before any call that counts as a first one.
     * PL_NO_SET_UP if the pool has no other. */
    uint32_t set_up;
} pl_writing;

/* Uses workers of its own. If one goes wrong, the status says so. */
bool pl_find_writing(const pl_instances *in, const pl_variant *variant, pl_limits limits,
                     pl_writing *writing, pl_status *status, pl_error *error);

#endif
