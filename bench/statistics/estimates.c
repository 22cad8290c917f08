#include "bench/statistics/estimates.h"

#include <math.h>
#include <stdlib.h>

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

size_t pl_midmean_cut(size_t count) {
    return (count + 1) / 4;
}

static double trimmed_mean(double *values, size_t count, size_t below, size_t above) {
    qsort(values, count, sizeof *values, ascending);
    double sum = 0;
    for (size_t i = below; i < count - above; i++) sum += values[i];
    return sum / (double)(count - below - above);
}

double pl_midmean(double *values, size_t count) {
    return trimmed_mean(values, count, pl_midmean_cut(count), pl_midmean_cut(count));
}

double pl_lower_mean(double *values, size_t count) {
    return trimmed_mean(values, count, 0, count > 1 ? (count + 1) / 2 : 0);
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
    while ((narrower = coverage - 2 * binomial((double)k, n)) >= PL_CONFIDENCE) {
        coverage = narrower;
        k++;
    }
    if (k == 0) return median;
    double excess = (coverage - PL_CONFIDENCE) / (coverage - narrower), rank = (double)k;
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

pl_interval pl_mean_of_ratios(pl_interval a, pl_interval b) {
    double mean = sqrt(a.value * b.value);
    return (pl_interval){mean, mean / exp(hypot(log(a.value / a.low), log(b.value / b.low)) / 2),
                         mean * exp(hypot(log(a.high / a.value), log(b.high / b.value)) / 2)};
}

double pl_confidence_among(size_t comparisons) {
    return 1 - (1 - PL_CONFIDENCE) / (double)comparisons;
}

/* The normal distribution's two-sided quantile, by bisection. */
static double normal_reach(double confidence) {
    double low = 0, high = 10;
    while (high - low > 1e-9) {
        double middle = (low + high) / 2;
        *(erf(middle / sqrt(2)) < confidence ? &low : &high) = middle;
    }
    return low;
}

pl_interval pl_unpaired_ratio(pl_interval over, pl_interval under, double drift,
                              double confidence) {
    double ratio = over.value / under.value;
    double widening = normal_reach(confidence) / normal_reach(PL_CONFIDENCE);
    double down = hypot(log(over.value / over.low), log(under.high / under.value));
    double up = hypot(log(over.high / over.value), log(under.value / under.low));
    return (pl_interval){ratio, ratio / exp(widening * hypot(down, log1p(drift))),
                         ratio * exp(widening * hypot(up, log1p(drift)))};
}
