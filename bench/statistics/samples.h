/* Timed blocks, and the step from them to one figure for a restart. Pure functions. */
#ifndef PL_BENCH_STATISTICS_SAMPLES_H
#define PL_BENCH_STATISTICS_SAMPLES_H

#include <stddef.h>
#include <stdint.h>

/* One block: `passes` times over the `count` instances from `first`. */
typedef struct {
    uint32_t variant, restart, first, count, passes;
    uint64_t real_ns, cpu_ns;
    uint64_t time_ns; /* whichever of the two counts */
} pl_sample;

/* By variant, then restart, then slice. */
void pl_sort_samples(pl_sample *samples, size_t count);

/* How many sorted samples share the first one's variant and restart. */
size_t pl_restart_length(const pl_sample *samples, size_t count);

/* The mean time for a solve across the pool, from one variant's sorted samples of one restart.
 * `typical` sheds outliers among the repeats of a slice. None are shed among slices, so a rare slow
 * instance counts in full. `scratch` has room for `count`. */
double pl_mean_solve_ns(const pl_sample *samples, size_t count, double (*typical)(double *, size_t),
                        double *scratch);

/* How many instances the same samples cover. */
uint32_t pl_instances_covered(const pl_sample *samples, size_t count);

#endif
