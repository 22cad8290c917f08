/* An engine whose times are stated, on a clock of its own that moves only by those times. It can do
 * what a real engine says that it can, and so stands in for any. */
#ifndef PL_TESTS_SUPPORT_SCRIPTED_H
#define PL_TESTS_SUPPORT_SCRIPTED_H

#include "bench/measure/agenda.h"
#include "bench/measure/time_share.h"

/* What the script is told of one call. */
typedef struct {
    uint32_t variant, round, layout, instance;
    uint64_t calls_in_life, calls_in_all; /* that came before it, in its process and its variant */
    bool is_first;                        /* in that its code's lasting state was put back */
    bool shares_a_core;
} scripted_call;

/* In nanoseconds, and as many instructions where those are counted. A negative time is a crash. */
typedef double scripted_times(const scripted_call *call, void *context);

/* Fill the first part, and leave the rest zero. */
typedef struct {
    scripted_times *times;
    void *context;
    size_t variants;
    uint32_t instances;    /* 0 for a program */
    const pl_engine *like; /* by default the workers, or without instances the commands */
    pl_lineup lineup;
    pl_metric metric;
    bool laid_out, may_age, writes_state, may_run_over;
    uint64_t guarded_runs; /* that a command can make before its guard refuses one */
    enum { FROM_A_FILE, FROM_A_COMMAND, FROM_A_FAMILY } drawn;
    double launch_ns; /* that the clock moves for each launch, beside its calls */
    double threshold, budget_seconds;
    double time_limit; /* 0 for none */
    size_t pairs;      /* in a gate; 0 stands for 1 */
    uint64_t seed;

    pl_engine engine;
    pl_case c;
    pl_instances pool;
    pl_measurement m;
    PL_ARRAY(pl_sample) ran; /* every batch that ended, timed or not */
    size_t starts, live, most_live;
    double seconds;
} script;

void play(script *s);

/* Its case so many times, as the cases of one run. Gives the time at which each ended. */
void play_run(script *s, size_t cases, double *ends);

typedef struct {
    const char *verdict;
    pl_interval ratio;
    bool passes;
    pl_outcome outcome;
} rating;

/* Saves the run of a gate that was played, reads it back, and rates that. */
rating rate_saved(script *s, const char *folder);

/* Plays a gate, and forgets it. `rounds` may be 0 for any number. */
rating expect_verdict(script s, const char *verdict, size_t rounds);

void assert_within(double value, double right, double share);

void forget(script *s);

#endif
