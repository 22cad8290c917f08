/* The driver's side of the protocol: starts a worker, and holds it to its limits.
 *
 * What a solver does wrong is no error here. It becomes the process's status, and the worker is
 * stopped. A function fails only if the lab cannot go on, or is interrupted. */
#ifndef PL_BENCH_ENGINES_WORKER_PROCESS_H
#define PL_BENCH_ENGINES_WORKER_PROCESS_H

#include "bench/engines/engine.h"
#include "bench/system/child.h"

#include "bench/engines/worker/protocol.h"

/* All zeros is a stopped process. */
typedef struct {
    pl_tool tool;
    int socket;
    const pl_pool *pool;
    pl_variant variant;
    bool used; /* for a request */
    pl_scoreboard *scoreboard;
    pl_limits limits;
    double looked;    /* when its memory last was */
    uint32_t library; /* the caller's to set: which of several the requests are for */
    uint64_t workspace_bytes;
    pl_scratch answers;     /* a solution's */
    char **collected;       /* the caller's to set: as in a pl_answer_sink */
    uint64_t settled_bytes; /* its memory after its first request */
    uint64_t peak_bytes;    /* the caller's to fill */
    pl_status status;
} pl_process;

/* Needs a published pool. Where the variant has `layouts`, the worker loads the libraries of the
 * first PL_LAYOUTS_IN_SET. Call pl_process_stop even if this fails. */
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

#endif
