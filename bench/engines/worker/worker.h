/* The worker's side of the protocol: one solver, one pool. */
#ifndef PL_BENCH_ENGINES_WORKER_WORKER_H
#define PL_BENCH_ENGINES_WORKER_WORKER_H

#include "support/error.h"

/* Takes the words after "worker". Returns when the driver closes the socket. */
bool pl_serve_as_worker(int argc, char **argv, pl_error *error);

#endif
