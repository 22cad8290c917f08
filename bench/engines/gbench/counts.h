/* Counts a benchmark's timed loop alone. Callgrind saves its count wherever the
 * library starts or stops the clock. */
#ifndef PL_BENCH_ENGINES_GBENCH_COUNTS_H
#define PL_BENCH_ENGINES_GBENCH_COUNTS_H

#include "bench/engines/callgrind.h"
#include "bench/engines/gbench/json.h"

/* For callgrind, ending at NULL. */
extern const char *const pl_gbench_counter_flags[];

/* For the program. */
#define PL_LOG_ITERATIONS "--v=2"

/* For one iteration of the trial that the library reports, given the end of its standard error.
 * Removes callgrind's files from the folder. Zeros if the library's functions were not seen. */
pl_event_counts pl_take_loop_counts(const char *folder, const pl_gbench_result *reported,
                                    const char *log);

#endif
