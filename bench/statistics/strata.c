#include "bench/statistics/strata.h"

#include <math.h>
#include <stdbool.h>

enum { FEWEST_PAIRS = 4 };

/* The chance that Student's t lies within sqrt(freedom) * tan(angle) of zero, which for a whole
 * number of degrees is a finite series. */
static double student_within(double angle, size_t freedom) {
    bool odd = freedom % 2;
    double term = odd ? cos(angle) : 1, sum = 0;
    for (size_t k = 2 + odd; k <= freedom; k += 2) {
        sum += term;
        term *= cos(angle) * cos(angle) * (double)(k - 1) / (double)k;
    }
    return odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

static double student_reach(double confidence, size_t freedom) {
    double low = 0, high = M_PI_2;
    while (high - low > 1e-15) {
        double middle = (low + high) / 2;
        *(student_within(middle, freedom) < confidence ? &low : &high) = middle;
    }
    return sqrt((double)freedom) * tan(low);
}

/* Of values about their mean. */
static double sum_of_squares(const double *values, size_t count) {
    double mean = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        double step = values[i] - mean;
        mean += step / (double)(i + 1);
        squares += step * step * (double)i / (double)(i + 1);
    }
    return squares;
}

pl_interval pl_stratified_ratio(pl_strata strata, double confidence, double *scratch) {
    size_t pairs = strata.pairs, cut = pl_midmean_cut(pairs);
    double over = 0, under = 0, apart = 0, unevenness = 0, *together = scratch + pairs;
    for (size_t i = 0; i < pairs; i++) together[i] = 0;
    for (const pl_stratum *s = strata.parts; s < strata.parts + strata.count; s++) {
        /* Both sides have the same say in the weight, so that swapping them inverts the ratio. */
        for (size_t i = 0; i < pairs; i++) scratch[i] = sqrt(s->over[i] * s->under[i]);
        double weight = pl_midmean(scratch, pairs);
        for (size_t i = 0; i < pairs; i++) scratch[i] = log(s->over[i] / s->under[i]);
        double root = exp(pl_midmean(scratch, pairs) / 2);
        over += weight * root;
        under += weight / root;

        /* A midmean's error comes from its values with those that it cuts drawn in to the rest. */
        double least = scratch[cut], most = scratch[pairs - 1 - cut];
        for (size_t i = 0; i < pairs; i++) {
            scratch[i] = weight * fmin(fmax(log(s->over[i] / s->under[i]), least), most);
            together[i] += scratch[i];
        }
        double squares = sum_of_squares(scratch, pairs);
        apart += squares;
        unevenness += squares * squares;
    }
    double ratio = over / under, kept = (double)(pairs - 2 * cut);
    if (pairs < FEWEST_PAIRS) return (pl_interval){ratio, 0, INFINITY};
    if (unevenness == 0) return (pl_interval){ratio, ratio, ratio};
    double squares = fmax(apart, sum_of_squares(together, pairs)) / (over * under);
    /* One degree fewer than Welch's, or a single part's far tails are twice as heavy as stated. */
    size_t freedom = (size_t)fmax(1, (kept - 1) * apart * apart / unevenness - 1 + 1e-6);
    double reach = student_reach(confidence, freedom) * sqrt(squares / (kept * (kept - 1)));
    return (pl_interval){ratio, ratio / exp(reach), ratio * exp(reach)};
}
