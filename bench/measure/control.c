#include "bench/measure/control.h"

#include <math.h>

static const pl_control_terms LONG_CALLS = {PL_LONG_LIVES, 1, PL_FEWEST_ROUNDS, 1.015, 1.5, false};
static const pl_control_terms LONG_LAUNCHES = {PL_LONG_LIVES, 1, PL_FEWEST_ROUNDS, 1.08, 1.5, true};
static const pl_control_terms RUNS_ALONE = {PL_ALONE_ON_A_CORE, 3, 12, 1.03, 1.25, false};

const pl_control_terms *pl_control_terms_for(const pl_measurement *m, pl_way usual,
                                             double seconds) {
    if (usual == PL_SHARING_A_CORE) return &RUNS_ALONE;
    if (usual != PL_IN_TURNS || m->metric == PL_MEMORY_METRIC) return NULL;
    for (size_t i = 0; i < pl_row_count(m->c); i++) {
        if (!pl_is_running(m, i) || !m->results[i].may_age) continue;
        if (!pl_batches_calls(m->c)) return &LONG_LAUNCHES;
        /* A usual round has a pass for each layout, so a life that is no longer shows no more. */
        double passes = m->c->variants.items[i].layouts ? 1 : PL_LAYOUTS_IN_SET;
        if (passes * m->results[i].pass_seconds < seconds) return &LONG_CALLS;
    }
    return NULL;
}

/* A variant's time, over that of another unless `under` is NO_VARIANT. */
typedef struct {
    size_t over, under;
} figure;

#define NO_VARIANT SIZE_MAX

static void figures_in(const pl_samples *samples, figure f, size_t layout, double *figures) {
    pl_round_figures(samples, f.over, layout, PL_TIME_METRIC, figures);
    if (f.under == NO_VARIANT) return;
    double below[PL_MOST_ROUNDS];
    pl_round_figures(samples, f.under, layout, PL_TIME_METRIC, below);
    for (size_t i = 0; i < samples->rounds; i++) figures[i] /= below[i];
}

static pl_interval usual_range(const pl_measurement *m, figure f, size_t layout) {
    double all[PL_MOST_ROUNDS], known[PL_MOST_ROUNDS];
    size_t count = 0;
    figures_in(&m->samples, f, layout, all);
    for (size_t i = 0; i < m->samples.rounds; i++)
        if (!isnan(all[i])) known[count++] = all[i];
    if (count == 0) return (pl_interval){NAN, 0, INFINITY};
    double median = pl_median(known, count);
    size_t left_out = count / PL_LEFT_OUT_ONE_IN;
    return (pl_interval){median, known[left_out], known[count - 1 - left_out]};
}

/* Whether most control rounds do, on one side. Each has one layout, and is held against the same
 * layout of the usual ones. */
static bool lies_outside(const pl_measurement *m, const pl_samples *controls, figure f,
                         double margin) {
    size_t above = 0, below = 0;
    for (size_t i = 0; i < controls->subtotals.count; i++) {
        const pl_subtotal *own = &controls->subtotals.items[i];
        if (own->variant != f.over) continue;
        double figures[PL_MOST_ROUNDS];
        figures_in(controls, f, own->layout, figures);
        pl_interval usual = usual_range(m, f, own->layout);
        above += figures[own->round] > usual.high * margin;
        below += figures[own->round] < usual.low / margin;
    }
    return 2 * above > controls->rounds || 2 * below > controls->rounds;
}

static bool disputes(const pl_measurement *m, const pl_samples *controls,
                     const pl_control_terms *terms, size_t variant) {
    size_t baseline = m->c->baseline;
    bool shared = terms->way == PL_ALONE_ON_A_CORE;
    bool may_age = m->results[variant].may_age;
    /* A gate needs only the ratio, unless sharing a core changes what the code does. */
    bool time_matters = shared || (may_age && m->c->lineup != PL_PAIR);
    bool ratio_matters = variant != baseline && pl_is_running(m, baseline) &&
                         (shared || may_age || m->results[baseline].may_age);
    figure time = {variant, NO_VARIANT}, ratio = {variant, baseline};
    if (time_matters && lies_outside(m, controls, time, terms->time_margin)) return true;
    if (!ratio_matters || !lies_outside(m, controls, ratio, terms->ratio_margin)) return false;
    /* Where each has a time that its usual rounds had too, drift explains the ratio. */
    return !terms->ratio_drifts || lies_outside(m, controls, time, 1) ||
           lies_outside(m, controls, (figure){baseline, NO_VARIANT}, 1);
}

pl_control pl_hold_against(const pl_measurement *m, const pl_samples *controls,
                           const pl_control_terms *terms) {
    if (controls->rounds < terms->fewest) return PL_UNCHECKED;
    for (size_t i = 0; i < pl_row_count(m->c); i++)
        if (pl_is_running(m, i) && disputes(m, controls, terms, i))
            return controls->rounds < terms->most ? PL_DISPUTED : PL_REFUTED;
    return PL_CONFIRMED;
}
