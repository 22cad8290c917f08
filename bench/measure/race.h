/* Measures one case: checks each solver, then has their workers take turns on one core, restarting
 * them all many times. docs/method.md has the reasons. */
#ifndef PL_BENCH_MEASURE_RACE_H
#define PL_BENCH_MEASURE_RACE_H

#include "bench/engines/worker/process.h"
#include "bench/statistics/samples.h"

/* The budget gives way before the interval does. */
enum { PL_FEWEST_RESTARTS = 10 };

typedef struct {
    pl_status status;
    uint64_t memory_bytes, workspace_bytes;
    double states;       /* the mean for a solve; NAN if the solver cannot tell */
    double instructions; /* the mean for a solve; 0 unless they were counted */
} pl_entrant;

typedef struct {
    /* In the order of the case's variants. The floor, if it was timed, comes after them. */
    pl_entrant entrants[PL_MOST_VARIANTS + 1];
    bool has_floor;
    PL_ARRAY(pl_sample) samples; /* as taken, failed solvers' and the floor's among them */
    uint32_t restarts;
    const char *metric; /* "time" for one solve, or "command" for one whole command */
    const char *allocator;
} pl_race;

/* Told between blocks about how long the case still needs. */
typedef void pl_race_observer(void *context, double seconds_left);

/* Needs a prepared case. Free `race->samples.items` even if this fails. */
typedef bool pl_measure_fn(const pl_case *c, pl_limits limits, pl_race_observer *observe,
                           void *context, pl_race *race, pl_error *error);

pl_measure_fn pl_race_workers;

/* The same, with one more worker that only reads each instance. */
pl_measure_fn pl_race_workers_and_floor;

/* The steps that every way of measuring shares. */

/* Starts a worker and checks it on the pool. Stop the process even if this fails. */
bool pl_qualify(const pl_case *c, size_t variant, pl_limits limits, pl_process *process,
                pl_entrant *entrant, double *pass_ns, pl_error *error);

/* `lap_seconds` is what all the variants together take for the pool. */
double pl_restart_seconds(const pl_case *c, double lap_seconds);

/* 0 once no further restart is due. `guess` is the length of one, until there has been one. */
double pl_race_time_left(const pl_case *c, const pl_race *race, double began, double guess);

/* Another on every run, or the luck of one order would repeat and pass for a difference. */
pl_random pl_fresh_random(void);

#endif
