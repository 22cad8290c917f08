/* The driver's side of the protocol: starts a worker, and holds it to its limits.
 *
 * What a solver does wrong is no error here. It becomes the process's status, and the worker is
 * stopped. A function fails only if the lab cannot go on, or is interrupted. */
#ifndef PL_BENCH_ENGINES_WORKER_PROCESS_H
#define PL_BENCH_ENGINES_WORKER_PROCESS_H

#include <sys/types.h>

#include "bench/cases/case.h"
#include "bench/engines/status.h"
#include "bench/engines/worker/protocol.h"

/* What a worker runs under. */
typedef struct {
    double timeout_seconds;         /* for one solve */
    uint64_t memory_bytes;          /* for one worker, the pool aside */
    const char *const *environment; /* NAME=VALUE to add, ending at NULL; may be NULL */
    const char *const *launcher; /* a tool's words to put before it, ending at NULL; may be NULL */
    int messages; /* a descriptor for its standard error; 0 for none from a user solver */
} pl_limits;

/* All zeros is a stopped process. */
typedef struct {
    pid_t id;
    int socket;
    const pl_pool *pool;
    const pl_variant *variant;
    bool used; /* for a request */
    pl_scoreboard *scoreboard;
    pl_limits limits;
    uint64_t workspace_bytes;
    pl_status status;
} pl_process;

/* Needs a published pool. Call pl_process_stop even if this fails. */
bool pl_process_start(pl_process *process, const pl_pool *pool, const pl_variant *variant,
                      pl_limits limits, pl_error *error);

/* `*reply` holds only if the status is still PL_OK afterwards. Does nothing if it is not now. A
 * user solver whose leaks have piled up first gets a new worker and scoreboard, so only one
 * request's memory can pass the limit. */
bool pl_process_ask(pl_process *process, pl_request request, pl_reply *reply, pl_error *error);

/* Ends the worker and whatever it started. Keeps the status. */
void pl_process_stop(pl_process *process);

/* The same, but first lets the worker end by itself, for a launcher that reports only then. */
void pl_process_finish(pl_process *process);

/* The status for a wrong answer to one of the pool's instances. */
void pl_status_wrong(pl_status *status, const pl_pool *pool, size_t instance, int32_t answer);

#endif
