/* Lets a program read, compute and print, and nothing else. The kernel holds any other system call
 * before it has had an effect. So two guarded programs cannot meet in a file, a port or a lock, and
 * neither can sleep or start a thread. */
#ifndef PL_BENCH_SYSTEM_GUARD_H
#define PL_BENCH_SYSTEM_GUARD_H

#include <stdbool.h>

/* Guards the processes that this thread goes on to start, and keeps them on one core without their
 * knowing. `refuse` is called on another thread, and must end this process. False where the system
 * offers no guard. */
bool pl_guard(int core, void (*refuse)(void));

/* Those that were held and found harmless. Each counts as a wait of the program's. */
long pl_calls_let_through(void);

/* The most CPU time that any one of them had taken as it ended. */
double pl_busiest_guarded_seconds(void);

#endif
