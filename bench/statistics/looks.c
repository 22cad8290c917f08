#include "bench/statistics/looks.h"

#include <math.h>

#include "bench/statistics/overrides.h"

/* A change is looked for after 8, 16, 32 and 64 rounds, and at the end. Each look is a chance of a
 * false alarm, so the early ones spend this much of the 5% each, and the last has the rest. */
enum { FIRST_LOOK = 8, LAST_EARLY_LOOK = 64 };
static const double SPENT_BY_A_LOOK = 0.008;

static pl_rating test_at(const pl_evidence *e, double confidence) {
    pl_interval ratio = pl_estimate(e->rounds.new, e->rounds.base, e->rounds.count, confidence);
    return (pl_rating){pl_verdict_of_ratio(ratio, e->threshold), ratio, NULL};
}

static double last_confidence(size_t rounds, size_t pairs) {
    double confidence = PL_CONFIDENCE;
    for (size_t look = FIRST_LOOK; look < rounds && look <= LAST_EARLY_LOOK; look *= 2)
        confidence += SPENT_BY_A_LOOK;
    return pl_confidence_among(confidence, pairs);
}

/* Only alarms add up over looks and pairs, so nothing but a change needs more than 95%. */
pl_rating pl_last_look(const pl_evidence *e) {
    pl_rating rating = test_at(e, last_confidence(e->rounds.count, e->pairs));
    if (!pl_is_change(rating.verdict)) {
        rating = test_at(e, PL_CONFIDENCE);
        if (pl_is_change(rating.verdict))
            rating = (pl_rating){PL_INCONCLUSIVE, rating.ratio,
                                 "among so many benchmarks, a change like this could be chance"};
    }
    return pl_override(rating, e);
}

static bool is_a_look(size_t rounds) {
    return rounds <= LAST_EARLY_LOOK && (rounds & (rounds - 1)) == 0;
}

/* The whole interval must be past half the threshold. */
static pl_verdict early_change(const pl_evidence *e) {
    pl_rating rating = test_at(e, pl_confidence_among(1 - SPENT_BY_A_LOOK, e->pairs));
    double nearer_end = rating.verdict == PL_SLOWER ? rating.ratio.low : rating.ratio.high;
    bool clear = pl_verdict_of_ratio(pl_exactly(nearer_end), e->threshold / 2) == rating.verdict;
    return clear && pl_is_change(rating.verdict) ? rating.verdict : PL_INCONCLUSIVE;
}

pl_verdict pl_look_early(const pl_evidence *e) {
    if (e->rounds.count < FIRST_LOOK) return PL_INCONCLUSIVE;
    pl_verdict verdict = PL_INCONCLUSIVE;
    if (test_at(e, 1 - SPENT_BY_A_LOOK).verdict == PL_SAME)
        verdict = PL_SAME;
    else if (is_a_look(e->rounds.count))
        verdict = early_change(e);
    if (verdict == PL_INCONCLUSIVE || verdict != pl_last_look(e).verdict) return PL_INCONCLUSIVE;
    return verdict;
}

size_t pl_rounds_for_a_change(size_t pairs) {
    size_t rounds = PL_FEWEST_ROUNDS;
    while (ldexp(2, -(int)rounds) > 1 - last_confidence(rounds, pairs)) rounds++;
    return rounds;
}
