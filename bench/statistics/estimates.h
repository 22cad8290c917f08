/* Estimates with 95% intervals. Pure functions, which may reorder their arrays. */
#ifndef PL_BENCH_STATISTICS_ESTIMATES_H
#define PL_BENCH_STATISTICS_ESTIMATES_H

#include <stddef.h>

#define PL_CONFIDENCE 0.95

typedef struct {
    double value, low, high;
} pl_interval;

/* The mean after cutting a quarter of the values, to the nearest whole number, from each end. One
 * or two values are kept whole. Steadier than a median where times fall in two clusters. It leaves
 * the values sorted. */
double pl_midmean(double *values, size_t count);
size_t pl_midmean_cut(size_t count);

/* The mean of the smaller half, less any middle value. For times that noise can only lengthen. */
double pl_lower_mean(double *values, size_t count);

/* The median, with the interval of Hettmansperger and Sheather (1986): the sign test's order
 * statistics, interpolated to 95%. It assumes only independent values. Fewer than six cannot give
 * one, and its ends are then infinite. */
pl_interval pl_median_interval(double *values, size_t count);

/* The same for the ratios over[i] / under[i], on a log scale so that swapping the two sides gives
 * exactly the inverse. `scratch` has room for `count`. */
pl_interval pl_paired_ratio(const double *over, const double *under, size_t count, double *scratch);

/* The geometric mean of two ratios that were measured apart. */
pl_interval pl_mean_of_ratios(pl_interval a, pl_interval b);

/* What each of several intervals needs for all to hold together: Bonferroni's correction. */
double pl_confidence_among(size_t comparisons);

/* The ratio of two figures that were measured apart. Their errors and `drift`, the share by which
 * 95% of such ratios stray for no reason, are added in quadrature on a log scale. */
pl_interval pl_unpaired_ratio(pl_interval over, pl_interval under, double drift, double confidence);

#endif
