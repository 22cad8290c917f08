#include "bench/statistics/estimates.h"

#include <math.h>
#include <stdbool.h>

#include <stdlib.h>

enum { MOST_PAIRS = PL_MOST_ROUNDS * (PL_MOST_ROUNDS + 1) / 2 };

/* Of the mean. A process that is slow for life, or a burst of noise, seldom moves it by more. */
static const double MOST_SHED = 0.025;

/* Of the mean too. Two bursts of noise in one measurement seldom add this much. */
static const double MOST_FROM_BURSTS = 0.25;

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double pl_median(double *values, size_t count) {
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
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

/* How many of the lowest sums of signed ranks together have a chance of at most `tail`. */
static size_t ranks_in_tail(size_t count, double tail) {
    double ways[MOST_PAIRS / 2 + 1];
    size_t middle = count * (count + 1) / 4, sums = 0;
    for (size_t sum = 0; sum <= middle; sum++) ways[sum] = sum == 0;
    for (size_t rank = 1; rank <= count; rank++)
        for (size_t sum = middle; sum >= rank; sum--) ways[sum] += ways[sum - rank];
    for (double left = ldexp(tail, (int)count); sums < middle && ways[sums] <= left; sums++)
        left -= ways[sums];
    return sums;
}

static pl_interval signed_rank_interval(const double *values, size_t count, double confidence) {
    double averages[MOST_PAIRS];
    size_t pairs = 0, k = ranks_in_tail(count, (1 - confidence) / 2);
    for (size_t i = 0; i < count; i++)
        for (size_t j = i; j < count; j++) averages[pairs++] = (values[i] + values[j]) / 2;
    double median = pl_median(averages, pairs);
    return k ? (pl_interval){median, averages[k - 1], averages[pairs - k]}
             : (pl_interval){median, -INFINITY, INFINITY};
}

/* Student's quantile, by Fisher's series, which is close from five degrees of freedom up. */
static double student_reach(double confidence, double freedom) {
    double z = normal_reach(confidence);
    return z + (pow(z, 3) + z) / (4 * freedom) +
           (5 * pow(z, 5) + 16 * pow(z, 3) + 3 * z) / (96 * freedom * freedom);
}

/* The logarithm of the ratio of the two sums, with its error by the delta method. */
static pl_interval mean_interval(const double *over, const double *under, size_t count,
                                 double confidence) {
    double above = 0, below = 0, squares = 0, freedom = (double)count - 1;
    for (size_t i = 0; i < count; i++) {
        above += over[i];
        below += under[i];
    }
    for (size_t i = 0; i < count; i++) squares += pow(over[i] / above - under[i] / below, 2);
    double mean = log(above / below);
    double reach = student_reach(confidence, freedom) * sqrt(squares * (double)count / freedom);
    return (pl_interval){mean, mean - reach, mean + reach};
}

/* How many equal excesses over this ratio, all on one side, the rounds are worth. */
static double count_excesses(const double *over, const double *under, size_t count, double ratio) {
    double sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        double excess = over[i] - ratio * under[i];
        sum += excess;
        squares += excess * excess;
    }
    return squares > 0 ? sum * sum / squares : 0;
}

static pl_interval estimate_logarithm(const double *over, const double *under, size_t count,
                                      double confidence) {
    double logs[PL_MOST_ROUNDS];
    for (size_t i = 0; i < count; i++) logs[i] = log(over[i] / under[i]);
    pl_interval typical = signed_rank_interval(logs, count, confidence);
    if (isinf(typical.high)) return typical;

    pl_interval mean = mean_interval(over, under, count, confidence);
    /* Over either middle round, since where half of them pay, the median lies between the two. */
    qsort(logs, count, sizeof *logs, ascending);
    double excesses = fmax(count_excesses(over, under, count, exp(logs[(count - 1) / 2])),
                           count_excesses(over, under, count, exp(logs[count / 2])));
    bool recurs = excesses > pow(normal_reach(confidence), 2);
    if (recurs) return mean;

    double shed = fabs(mean.value - typical.value);
    if (shed <= MOST_SHED) return typical;
    bool is_a_cost = shed > MOST_FROM_BURSTS && excesses > 1.5;
    /* The excess casts doubt in its own direction only. */
    bool upward = mean.value > typical.value;
    return (pl_interval){is_a_cost ? mean.value : typical.value,
                         upward ? fmin(typical.low, mean.value) : fmin(typical.low, mean.low),
                         upward ? fmax(typical.high, mean.high) : fmax(typical.high, mean.value)};
}

pl_interval pl_estimate(const double *over, const double *under, size_t count, double confidence) {
    if (count == 0) return PL_NO_INTERVAL;
    double ones[PL_MOST_ROUNDS];
    for (size_t i = 0; i < count; i++) ones[i] = 1;
    pl_interval logs = estimate_logarithm(over, under ? under : ones, count, confidence);
    return (pl_interval){exp(logs.value), exp(logs.low), exp(logs.high)};
}

pl_interval pl_span_of(pl_interval a, pl_interval b) {
    bool a_is_nearer = (a.value > 1) == (b.value > 1) && fabs(log(a.value)) < fabs(log(b.value));
    return (pl_interval){a_is_nearer ? a.value : b.value, fmin(a.low, b.low), fmax(a.high, b.high)};
}

pl_interval pl_estimate_from_moments(double mean, double deviation, double count) {
    if (!(count >= 2 && deviation >= 0)) return (pl_interval){mean, 0, INFINITY};
    /* A series in the degrees of freedom, with its last term fitted to be exact for one. */
    double f = count - 1,
           reach = 1.96 + 2.372 / f + 2.822 / (f * f) + 2.556 / pow(f, 3) + 2.996 / pow(f, 4.5),
           factor = exp(reach * deviation / mean / sqrt(count));
    return (pl_interval){mean, mean / factor, mean * factor};
}

double pl_sampling_error(const double *const over[2], const double *const under[2], size_t count) {
    double without[2][PL_MOST_SLICES], means[2] = {0}, n = (double)count, shared = 0;
    for (int time = 0; time < 2; time++) {
        double sums[2] = {0};
        for (size_t i = 0; i < count; i++) {
            sums[0] += over[time][i];
            sums[1] += under[time] ? under[time][i] : 1;
        }
        for (size_t i = 0; i < count; i++) {
            without[time][i] =
                log((sums[0] - over[time][i]) / (sums[1] - (under[time] ? under[time][i] : 1)));
            means[time] += without[time][i] / n;
        }
    }
    for (size_t i = 0; i < count; i++)
        shared += (without[0][i] - means[0]) * (without[1][i] - means[1]);
    return sqrt(fmax(0, shared) * (n - 1) / n);
}

pl_interval pl_widen(pl_interval interval, double error, double count) {
    double value = interval.value,
           reach = log(pl_estimate_from_moments(1, error * sqrt(count), count).high);
    return (pl_interval){value, value / exp(hypot(log(value / interval.low), reach)),
                         value * exp(hypot(log(interval.high / value), reach))};
}

double pl_error_of(pl_interval interval) {
    return log(interval.high / interval.low) / (2 * normal_reach(PL_CONFIDENCE));
}

double pl_confidence_among(double confidence, size_t comparisons) {
    return 1 - (1 - confidence) / (double)(comparisons ? comparisons : 1);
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
