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
    while (high - low > 1e-12) {
        double middle = (low + high) / 2;
        *(student_within(middle, freedom) < confidence ? &low : &high) = middle;
    }
    return sqrt((double)freedom) * tan(low);
}

/* The squared error of a midmean, from its sorted values with those it cuts drawn in to the rest.
 */
static double midmean_variance(const double *sorted, size_t count) {
    size_t cut = pl_midmean_cut(count);
    double mean = 0, squares = 0, kept = (double)(count - 2 * cut);
    for (size_t i = 0; i < count; i++) {
        double step = fmin(fmax(sorted[i], sorted[cut]), sorted[count - 1 - cut]) - mean;
        mean += step / (double)(i + 1);
        squares += step * step * (double)i / (double)(i + 1);
    }
    return squares / (kept * (kept - 1));
}

pl_interval pl_stratified_ratio(const pl_stratum *strata, size_t count, double confidence,
                                double *scratch) {
    double over = 0, under = 0, variance = 0, unsteadiness = 0;
    for (const pl_stratum *s = strata; s < strata + count; s++) {
        /* Both sides have the same say in the weight, so that swapping them inverts the ratio. */
        for (size_t i = 0; i < s->count; i++) scratch[i] = sqrt(s->over[i] * s->under[i]);
        double weight = pl_midmean(scratch, s->count);
        for (size_t i = 0; i < s->count; i++) scratch[i] = log(s->over[i] / s->under[i]);
        double root = exp(pl_midmean(scratch, s->count) / 2);
        over += weight * root;
        under += weight / root;
        double part = s->count < FEWEST_PAIRS ? INFINITY : midmean_variance(scratch, s->count);
        part *= weight * weight;
        variance += part;
        unsteadiness += part * part / (double)(s->count - 2 * pl_midmean_cut(s->count) - 1);
    }
    double ratio = over / under, reach = sqrt(variance / (over * under));
    if (isnormal(reach))
        reach *= student_reach(confidence, (size_t)(variance * variance / unsteadiness + 1e-6));
    return (pl_interval){ratio, ratio / exp(reach), ratio * exp(reach)};
}
