#include "bench/statistics/estimates.h"

#include <math.h>
#include <stdlib.h>

static const double CONFIDENCE = 0.95;

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double pl_midmean(double *values, size_t count) {
    qsort(values, count, sizeof *values, ascending);
    size_t cut = (count + 1) / 4;
    double sum = 0;
    for (size_t i = cut; i < count - cut; i++) sum += values[i];
    return sum / (double)(count - 2 * cut);
}

/* The chance of exactly `heads` in `tosses` of a fair coin. */
static double binomial(double heads, double tosses) {
    return exp(lgamma(tosses + 1) - lgamma(heads + 1) - lgamma(tosses - heads + 1) -
               tosses * log(2));
}

pl_interval pl_median_interval(double *values, size_t count) {
    qsort(values, count, sizeof *values, ascending);
    pl_interval median = {(values[(count - 1) / 2] + values[count / 2]) / 2, -INFINITY, INFINITY};

    /* From the k-th smallest value to the k-th largest holds the median with chance `coverage`.
     * Find the last k that covers enough, and then go part of the way to the next. */
    double n = (double)count, coverage = 1, narrower;
    size_t k = 0;
    while ((narrower = coverage - 2 * binomial((double)k, n)) >= CONFIDENCE) {
        coverage = narrower;
        k++;
    }
    if (k == 0) return median;
    double excess = (coverage - CONFIDENCE) / (coverage - narrower), rank = (double)k;
    double part = (n - rank) * excess / (rank + (n - 2 * rank) * excess);
    median.low = values[k - 1] + part * (values[k] - values[k - 1]);
    median.high = values[count - k] + part * (values[count - k - 1] - values[count - k]);
    return median;
}

pl_interval pl_paired_ratio(const double *over, const double *under, size_t count,
                            double *scratch) {
    for (size_t i = 0; i < count; i++) scratch[i] = log(over[i] / under[i]);
    pl_interval logs = pl_median_interval(scratch, count);
    return (pl_interval){exp(logs.value), exp(logs.low), exp(logs.high)};
}
