#include "bench/measure/long_rounds.h"

#include <math.h>

/* Beyond the range of the usual rounds. Long launches cannot take turns, so their ratio has some of
 * the machine's drift in it, and a time has all. A gate needs only the ratio. */
static const double RATIO_MARGIN = 1.015, LAUNCH_MARGIN = 1.08, TIME_MARGIN = 1.5;

/* With `under` SIZE_MAX, the times of `over` alone. */
static void ratios_in(const pl_samples *samples, size_t rounds, size_t over, size_t under,
                      size_t layout, double *ratios) {
    double below[PL_MOST_ROUNDS];
    pl_round_figures(samples, over, layout, PL_TIME_METRIC, rounds, ratios);
    pl_round_figures(samples, under, layout, PL_TIME_METRIC, rounds, below);
    for (size_t i = 0; under != SIZE_MAX && i < rounds; i++) ratios[i] /= below[i];
}

static bool disagree(const pl_measurement *m, const pl_samples *long_samples, size_t long_rounds,
                     size_t over, size_t under, double margin) {
    size_t above = 0, below = 0;
    for (size_t i = 0; i < long_samples->subtotals.count; i++) {
        const pl_subtotal *s = &long_samples->subtotals.items[i];
        if (s->variant != over || s->round < above + below) continue;
        double usual[PL_MOST_ROUNDS], lengthy[PL_MOST_ROUNDS], least = NAN, most = NAN;
        ratios_in(&m->samples, m->rounds, over, under, s->layout, usual);
        ratios_in(long_samples, long_rounds, over, under, s->layout, lengthy);
        for (size_t round = 0; round < m->rounds; round++) {
            least = fmin(least, usual[round]);
            most = fmax(most, usual[round]);
        }
        if (lengthy[s->round] > most * margin)
            above++;
        else if (lengthy[s->round] < least / margin)
            below++;
        else
            return false;
    }
    return above == long_rounds || below == long_rounds;
}

bool pl_long_rounds_disagree(const pl_measurement *m, const pl_samples *long_samples,
                             size_t long_rounds) {
    size_t baseline = m->c->baseline;
    for (size_t i = 0; long_rounds > 0 && i < pl_row_count(m->c); i++) {
        if (!pl_is_running(m, i)) continue;
        bool stateful = m->results[i].keeps_state;
        if ((stateful && m->c->lineup != PL_PAIR &&
             disagree(m, long_samples, long_rounds, i, SIZE_MAX, TIME_MARGIN)) ||
            (pl_is_running(m, baseline) && (stateful || m->results[baseline].keeps_state) &&
             disagree(m, long_samples, long_rounds, i, baseline,
                      pl_batches_calls(m->c) ? RATIO_MARGIN : LAUNCH_MARGIN)))
            return true;
    }
    return false;
}
