/* Counts the instructions of a benchmark's timed loop alone. Callgrind saves its count wherever the
 * library starts or stops the clock. */
#ifndef PL_BENCH_ENGINES_GBENCH_COUNTS_H
#define PL_BENCH_ENGINES_GBENCH_COUNTS_H

/* For callgrind, ending at NULL. */
extern const char *const pl_gbench_counter_flags[];

/* Of the last trial, which is the one that the library reports, and removes callgrind's files from
 * the folder. 0 if the library's functions were not seen. */
double pl_take_timed_instructions(const char *folder);

#endif
