#include "bench/statistics/verdict.h"

#include <math.h>

/* A change is looked for after 8, 16 and 32 rounds and at the end. Each look is a chance of a false
 * alarm, so the early ones spend this much of the 5% each, and the last has the rest. */
enum { FIRST_LOOK = 8, LAST_EARLY_LOOK = 32 };
static const double SPENT_BY_A_LOOK = 0.008;

const char *pl_verdict_name(pl_verdict verdict) {
    static const char *const names[PL_VERDICTS] = {"failed",  "slower", "inconclusive", "changed",
                                                   "removed", "added",  "faster",       "same"};
    return names[verdict];
}

pl_verdict pl_verdict_of_ratio(pl_interval ratio, double threshold) {
    double most = 1 + threshold, least = 1 / most;
    if (ratio.low > 1 && ratio.value > most) return PL_SLOWER;
    if (ratio.high < 1 && ratio.value < least) return PL_FASTER;
    return least <= ratio.low && ratio.high <= most ? PL_SAME : PL_INCONCLUSIVE;
}

static pl_verdict verdict_of_figure(double ratio, double threshold) {
    return pl_verdict_of_ratio((pl_interval){ratio, ratio, ratio}, threshold);
}

static double mean_ratio(pl_rounds r, size_t first, size_t step) {
    double base = 0, new = 0;
    for (size_t i = first; i < r.count; i += step) {
        base += r.base[i];
        new += r.new[i];
    }
    return new / base;
}

/* Nothing is the same while its plain mean is not, whatever was shed. And what only one set of
 * layouts shows is the doing of the layout. */
static pl_verdict verdict_at(pl_rounds r, double threshold, double confidence, pl_interval *ratio) {
    *ratio = pl_estimate(r.new, r.base, r.count, confidence);
    pl_verdict verdict = pl_verdict_of_ratio(*ratio, threshold);
    double mean = mean_ratio(r, 0, 1);
    if (verdict == PL_SAME) {
        *ratio = (pl_interval){ratio->value, fmin(ratio->low, mean), fmax(ratio->high, mean)};
        return pl_verdict_of_ratio(*ratio, threshold);
    }
    for (size_t set = 0; r.laid_out && set < 2 && pl_is_change(verdict); set++) {
        double ratios[PL_MOST_ROUNDS];
        size_t count = 0;
        for (size_t i = set; i < r.count; i += 2) ratios[count++] = r.new[i] / r.base[i];
        if (verdict_of_figure(pl_median(ratios, count), threshold / 2) != verdict &&
            verdict_of_figure(mean_ratio(r, set, 2), threshold / 2) != verdict)
            verdict = PL_INCONCLUSIVE;
    }
    return verdict;
}

static double last_confidence(size_t rounds, size_t pairs) {
    double confidence = PL_CONFIDENCE;
    for (size_t look = FIRST_LOOK; look < rounds && look <= LAST_EARLY_LOOK; look *= 2)
        confidence += SPENT_BY_A_LOOK;
    return pl_confidence_among(confidence, pairs);
}

/* Only alarms add up over the pairs, so `same` needs no more than 95%. */
pl_verdict pl_verdict_of_rounds(pl_rounds rounds, double threshold, size_t pairs,
                                pl_interval *ratio) {
    pl_interval plain;
    pl_verdict verdict = verdict_at(rounds, threshold, last_confidence(rounds.count, pairs), ratio);
    if (pl_is_change(verdict) || verdict_at(rounds, threshold, PL_CONFIDENCE, &plain) != PL_SAME)
        return verdict == PL_SAME ? PL_INCONCLUSIVE : verdict;
    *ratio = plain;
    return PL_SAME;
}

pl_verdict pl_look_early(pl_rounds rounds, double threshold, size_t pairs) {
    size_t count = rounds.count;
    if (count < FIRST_LOOK) return PL_INCONCLUSIVE;
    pl_interval ratio;
    pl_verdict verdict = verdict_at(rounds, threshold, 1 - SPENT_BY_A_LOOK, &ratio);
    if (pl_is_change(verdict)) {
        if (count > LAST_EARLY_LOOK || (count & (count - 1)) != 0) return PL_INCONCLUSIVE;
        verdict =
            verdict_at(rounds, threshold, pl_confidence_among(1 - SPENT_BY_A_LOOK, pairs), &ratio);
        if (verdict_of_figure(verdict == PL_SLOWER ? ratio.low : ratio.high, threshold / 2) !=
            verdict)
            return PL_INCONCLUSIVE;
    }
    return verdict == pl_verdict_of_rounds(rounds, threshold, pairs, &ratio) ? verdict
                                                                             : PL_INCONCLUSIVE;
}

size_t pl_rounds_for_a_change(size_t pairs) {
    size_t rounds = PL_FEWEST_ROUNDS;
    while (ldexp(2, -(int)rounds) > 1 - last_confidence(rounds, pairs)) rounds++;
    return rounds;
}
