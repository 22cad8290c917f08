/* Someone else's Google Benchmark program, of version 1.7 to 1.9. */
#ifndef PL_BENCH_GATE_GBENCH_PROGRAM_H
#define PL_BENCH_GATE_GBENCH_PROGRAM_H

#include <wordexp.h>

#include "bench/gate/contests.h"

typedef PL_ARRAY(char *) pl_lines;

/* Start from all zeros. */
typedef struct {
    pl_launches launches;
    wordexp_t split;
    PL_ARRAY(const char *) words;
    char path[PATH_MAX];
    long idle_waits;     /* how often a launch gives up the core without running a benchmark */
    pl_lines benchmarks; /* a name may stand several times */
} pl_gbench_program;

/* `command` is a file, or a command with arguments. Close the program even if this fails. */
bool pl_gbench_open(pl_gbench_program *program, const char *command, pl_launches launches,
                    pl_error *error);
void pl_gbench_close(pl_gbench_program *program);

/* The times are for one iteration, and hold if there is neither cause. */
typedef struct {
    double real_ns, cpu_ns;
    bool waited; /* for something other than the core, so that only the real time tells its cost */
    char failure[384], skip[256];
} pl_gbench_result;

/* Runs one benchmark briefly. `namesakes` of the same name come before it. */
bool pl_gbench_launch(pl_gbench_program *program, const char *name, size_t namesakes,
                      pl_gbench_result *result, pl_error *error);

#endif
