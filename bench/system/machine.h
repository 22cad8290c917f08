/* The machine's clock, memory and cores. */
#ifndef PL_BENCH_SYSTEM_MACHINE_H
#define PL_BENCH_SYSTEM_MACHINE_H

#include <sched.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/types.h>

#include "support/error.h"

/* A steady clock, for scheduling. Solvers are timed by Google Benchmark. */
double pl_now_seconds(void);

/* The physical memory, or a container's or Slurm's limit where that is less. */
uint64_t pl_machine_memory_bytes(void);

/* These keep this process, and those that it starts, on the cores given, on one core, and on those
 * that it had before either. */
bool pl_pin_to_cpus(const cpu_set_t *cpus, pl_error *error);
bool pl_pin_to_core(int core);
void pl_unpin(void);

/* In the user's code and in the kernel. */
double pl_cpu_seconds(const struct rusage *usage);

/* The CPU time of a process's first thread, until it is reaped. 0 if the system does not tell. */
double pl_first_thread_seconds(pid_t process);

/* Whether a live process has done work on another thread than its first. */
bool pl_has_used_threads(pid_t process);

/* A process's resident memory apart from mapped files and the pool: now, and at its peak so far. */
typedef struct {
    uint64_t present_bytes, peak_bytes;
} pl_memory_use;

pl_memory_use pl_private_memory(pid_t process);
uint64_t pl_own_memory_bytes(void); /* at present */

/* Lets this process's peak start again from what it has now. */
void pl_forget_peak_memory(void);

#endif
