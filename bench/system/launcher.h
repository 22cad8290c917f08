/* A small process between a keeper and a program. Linux starts a process's peak memory at that of
 * the process that forked it, so a program that the lab forked itself would be charged for the lab.
 */
#ifndef PL_BENCH_SYSTEM_LAUNCHER_H
#define PL_BENCH_SYSTEM_LAUNCHER_H

#include <sys/resource.h>

#include "bench/system/child.h"

#define PL_LAUNCHER_COMMAND "launch"

/* Of the program alone. */
typedef struct {
    int wait_status;
    struct rusage usage;
    double seconds, busiest_seconds;
    bool refused; /* by its guard; nothing else holds then */
} pl_launch_report;

/* The words that start the tool through a launcher, which writes its report to this descriptor. */
const char *const *pl_launcher_words(const pl_tool *tool, int report);

/* Takes those of the words that follow the command's name. Returns only if they are bad. */
bool pl_serve_as_launcher(int argc, char **argv, pl_error *error);

/* Ends as a shell would if the program cannot be started. */
_Noreturn void pl_execute(const char *const *words);

#endif
