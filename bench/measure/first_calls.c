#include "bench/measure/first_calls.h"

/* Two times are one if their ratio is below the first, and its whole interval below the second. */
static const double MOST_GAIN = 1.05, MOST_GAIN_IN_DOUBT = 1.25;

/* Added to both, for what the clock cannot tell of a single call. */
static const double CLOCK_NS = 40;

/* Noise can make an excess negative, and a time must not be. */
static void figures_of(const pl_measurement *m, size_t variant, double *first, double *later) {
    pl_round_figures(&m->samples, variant, PL_ANY_LAYOUT, PL_TIME_METRIC, later);
    pl_first_call_excesses(&m->samples, variant, first);
    for (size_t i = 0; i < m->samples.rounds; i++)
        first[i] = fmax(later[i] + first[i], later[i] / 2);
}

bool pl_may_remember(const pl_measurement *m, size_t variant) {
    if (!pl_times_first_calls(m, variant)) return false;
    double first[PL_MOST_ROUNDS], later[PL_MOST_ROUNDS];
    figures_of(m, variant, first, later);
    for (size_t i = 0; i < m->samples.rounds; i++) {
        first[i] += CLOCK_NS;
        later[i] += CLOCK_NS;
    }
    pl_interval gain = pl_estimate(first, later, m->samples.rounds, PL_CONFIDENCE);
    return !(gain.value < MOST_GAIN && gain.high < MOST_GAIN_IN_DOUBT);
}

void pl_work_figures(const pl_measurement *m, size_t variant, double *ns) {
    double later[PL_MOST_ROUNDS];
    if (pl_may_remember(m, variant))
        figures_of(m, variant, ns, later);
    else
        pl_round_figures(&m->samples, variant, PL_ANY_LAYOUT, PL_TIME_METRIC, ns);
}

pl_interval pl_first_call_ratio(const pl_measurement *m, size_t over, size_t under) {
    if (!pl_may_remember(m, over) && !pl_may_remember(m, under)) return PL_NO_INTERVAL;
    double above[PL_MOST_ROUNDS], below[PL_MOST_ROUNDS];
    pl_work_figures(m, over, above);
    pl_work_figures(m, under, below);
    return pl_estimate(above, below, m->samples.rounds, PL_CONFIDENCE);
}
