/* The test of a pair's rounds, while they go on and once they have ended. Pure functions, which the
 * scheduler and the rating of a saved run share. */
#ifndef PL_BENCH_STATISTICS_LOOKS_H
#define PL_BENCH_STATISTICS_LOOKS_H

#include "bench/statistics/verdict.h"

/* The test, and then the overrides. The interval is at 95%, or for a change the wider one that
 * showed it. */
pl_rating pl_last_look(const pl_evidence *evidence);

/* It asks for more, so what it decides, the last look decides too. */
pl_verdict pl_look_early(const pl_evidence *evidence);

/* With fewer, no change can be shown, however large. */
size_t pl_rounds_for_a_change(size_t pairs);

#endif
