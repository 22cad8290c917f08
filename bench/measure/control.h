/* The usual rounds are precise, but are not how a user runs the code: a process lives for
 * milliseconds, or shares its core. So they are held against control rounds, which are noisier and
 * true to life. Pure functions. */
#ifndef PL_BENCH_MEASURE_CONTROL_H
#define PL_BENCH_MEASURE_CONTROL_H

#include "bench/measure/decision.h"
#include "bench/measure/turns.h"

typedef struct {
    pl_way way;
    size_t fewest; /* that can confirm the usual rounds */
    size_t most;   /* that can dispute them without refuting them */
    /* By which they may lie outside the usual rounds: as a ratio to the baseline, and as a
     * time, which has all the machine's drift in it. */
    double ratio_margin, time_margin;
    bool ratio_drifts; /* as it does where each variant takes one long turn */
} pl_control_terms;

/* For usual rounds of this way. NULL where no control could show anything. */
const pl_control_terms *pl_control_terms_for(const pl_measurement *m, pl_way usual, double seconds);

/* The usual rounds are the measurement's. */
pl_control pl_hold_against(const pl_measurement *m, const pl_samples *controls,
                           const pl_control_terms *terms);

#endif
