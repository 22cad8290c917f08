/* An engine whose times are stated, on a clock of its own that moves only by those times. */
#ifndef PL_TESTS_SUPPORT_SCRIPTED_H
#define PL_TESTS_SUPPORT_SCRIPTED_H

#include "bench/measure/time_share.h"

/* What the script is told of one call. */
typedef struct {
    uint32_t variant, round, layout, instance;
    uint64_t calls_in_life, calls_in_all; /* that came before it, in its process and its variant */
} scripted_call;

/* In nanoseconds. A negative time is a crash. */
typedef double scripted_times(const scripted_call *call, void *context);

/* Fill the first part, and leave the rest zero. */
typedef struct {
    scripted_times *times;
    void *context;
    size_t variants;
    uint32_t instances; /* 0 for commands, which have no processes to start */
    bool gate, laid_out, keeps_state;
    double threshold, budget_seconds;
    double time_limit; /* 0 for none */
    size_t pairs;      /* in a gate; 0 stands for 1 */
    uint64_t seed;

    pl_case c;
    pl_instances pool;
    pl_measurement m;
    pl_samples ran; /* every batch that ended, timed or not */
    size_t starts, live, most_live;
    double seconds;
} script;

void play(script *s);

typedef struct {
    const char *verdict;
    pl_interval ratio;
    bool passes;
} rating;

/* Saves the run of a gate that was played, reads it back, and judges that. */
rating rate_saved(script *s, const char *folder);

void forget(script *s);

#endif
