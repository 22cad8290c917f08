/* The process between the lab and each program that it starts. It adopts whatever the program
 * leaves behind, drains its output and holds it to its limits. When its socket closes, as it does
 * however the lab ends, it kills them all. */
#ifndef PL_BENCH_SYSTEM_KEEPER_H
#define PL_BENCH_SYSTEM_KEEPER_H

#include "bench/system/child.h"

/* For a new process. Sends the program's process id, and later its pl_ending. */
_Noreturn void pl_become_keeper(const pl_tool *tool, int socket);

#endif
