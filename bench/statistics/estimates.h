/* Estimates with intervals. Pure functions. */
#ifndef PL_BENCH_STATISTICS_ESTIMATES_H
#define PL_BENCH_STATISTICS_ESTIMATES_H

#include <math.h>
#include <stddef.h>

#define PL_CONFIDENCE 0.95

/* Fewer rounds give no 95% interval. A longer budget buys longer rounds, not more. */
enum { PL_FEWEST_ROUNDS = 6, PL_MOST_ROUNDS = 128, PL_MOST_SLICES = 32 };

/* Where too few rounds give no interval, it is from 0 to infinity. */
typedef struct {
    double value, low, high;
} pl_interval;

#define PL_NO_INTERVAL ((pl_interval){NAN, NAN, NAN})

static inline pl_interval pl_exactly(double value) {
    return (pl_interval){value, value, value};
}

static inline pl_interval pl_inverse(pl_interval ratio) {
    return (pl_interval){1 / ratio.value, 1 / ratio.high, 1 / ratio.low};
}

/* What two ratios support together: both intervals, and the value that is nearer to 1. Where they
 * point opposite ways, the value is that of `b`. */
pl_interval pl_span_of(pl_interval a, pl_interval b);

/* Sorts the values. */
double pl_median(double *values, size_t count);

/* The one estimator: of over[i] / under[i], or with `under` NULL of over[i], from at most
 * PL_MOST_ROUNDS positive figures. Swapping the two gives exactly the inverse.
 *
 * Users pay the mean, but the machine spoils some rounds. So there are two estimates: the typical
 * round, by Hodges and Lehmann with the exact signed-rank interval, and the mean with Student's.
 * docs/method.md says which counts when, and tests/statistics/test_coverage.c holds the result
 * against a known truth. */
pl_interval pl_estimate(const double *over, const double *under, size_t count, double confidence);

/* For what other tools measured, where there are too few figures for ranks or only their moments:
 * about Student's 95% interval, on a log scale. */
pl_interval pl_estimate_from_moments(double mean, double deviation, double count);

/* The standard error that sampling gives to the logarithm of a sum of positive figures, or of the
 * ratio of two sums, by the jackknife. Each item was measured twice, and only what the two times
 * share counts, which leaves the noise out. `under` may hold NULLs. At most PL_MOST_SLICES items.
 */
double pl_sampling_error(const double *const over[2], const double *const under[2], size_t count);

/* Adds an independent standard error of the logarithm, estimated from `count` items. */
pl_interval pl_widen(pl_interval interval, double error, double count);

/* On a shared machine, runs of one build differ by about 11%, as a standard deviation. */
#define PL_USUAL_DRIFT 0.25

/* The standard error of the logarithm that a 95% interval stands for. */
double pl_error_of(pl_interval interval);

/* What each of several intervals needs for all to hold together: Bonferroni's correction. */
double pl_confidence_among(double confidence, size_t comparisons);

/* The ratio of two estimates from different runs. Their errors and `drift`, the share by which
 * 95% of such ratios stray for no reason, are added in quadrature on a log scale. */
pl_interval pl_unpaired_ratio(pl_interval over, pl_interval under, double drift, double confidence);

#endif
