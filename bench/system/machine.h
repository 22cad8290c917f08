/* The machine's clock, memory and cores. */
#ifndef PL_BENCH_SYSTEM_MACHINE_H
#define PL_BENCH_SYSTEM_MACHINE_H

#include <stdint.h>
#include <sys/types.h>

#include "generators/support/error.h"

/* A steady clock, for scheduling. Solvers are timed by Google Benchmark. */
double pl_now_seconds(void);

/* The physical memory, or a container's or a job's limit where that is less. */
uint64_t pl_machine_memory_bytes(void);

/* Keeps this process, and those that it starts, on one core. */
bool pl_pin_to_cpu(int cpu, pl_error *error);

/* Gives back the cores that it had before. */
void pl_unpin(void);

/* A process's resident memory apart from mapped files and the pool: now, and at its peak so far. */
typedef struct {
    uint64_t present_bytes, peak_bytes;
} pl_memory_use;

pl_memory_use pl_private_memory(pid_t process);

#endif
