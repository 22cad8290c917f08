/* The machine's clock, memory and cores. */
#ifndef PL_BENCH_SYSTEM_MACHINE_H
#define PL_BENCH_SYSTEM_MACHINE_H

#include <sched.h>
#include <stdint.h>
#include <sys/types.h>

#include "support/error.h"

/* A steady clock, for scheduling. Solvers are timed by Google Benchmark. */
double pl_now_seconds(void);

/* The physical memory, or a container's or Slurm's limit where that is less. */
uint64_t pl_machine_memory_bytes(void);

/* These keep this process, and those that it starts, on the cores given, on the one where it is
 * now, and on those that it had before either. */
bool pl_pin_to_cpus(const cpu_set_t *cpus, pl_error *error);
void pl_pin_here(void);
void pl_unpin(void);

/* Whether a live process has done work on another thread than its first. */
bool pl_has_used_threads(pid_t process);

/* A process's resident memory apart from mapped files and the pool: now, and at its peak so far. */
typedef struct {
    uint64_t present_bytes, peak_bytes;
} pl_memory_use;

pl_memory_use pl_private_memory(pid_t process);

#endif
