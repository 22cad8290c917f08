#include "bench/statistics/overrides.h"

#include <math.h>

#include "support/memory.h"

/* A wider interval can take a verdict away, and never gives one. */
static void widen(pl_rating *r, pl_interval wider, const pl_evidence *e) {
    r->ratio = wider;
    if (pl_verdict_of_ratio(wider, e->threshold) != r->verdict) r->verdict = PL_INCONCLUSIVE;
}

static void hold(pl_rating *r, double ratio, const pl_evidence *e) {
    if (!(ratio > 0 && r->ratio.value > 0)) return;
    widen(r, (pl_interval){r->ratio.value, fmin(r->ratio.low, ratio), fmax(r->ratio.high, ratio)},
          e);
}

static double mean_ratio(pl_rounds rounds, size_t first, size_t step) {
    double base = 0, new = 0;
    for (size_t i = first; i < rounds.count; i += step) {
        base += rounds.base[i];
        new += rounds.new[i];
    }
    return new / base;
}

static void plain_mean(pl_rating *r, const pl_evidence *e) {
    if (r->verdict == PL_SAME && e->rounds.count > 0) hold(r, mean_ratio(e->rounds, 0, 1), e);
}

static bool set_shows(pl_verdict change, size_t set, const pl_evidence *e) {
    double ratios[PL_MOST_ROUNDS];
    size_t count = 0;
    for (size_t i = set; i < e->rounds.count; i += 2)
        ratios[count++] = e->rounds.new[i] / e->rounds.base[i];
    pl_interval median = pl_exactly(pl_median(ratios, count));
    pl_interval mean = pl_exactly(mean_ratio(e->rounds, set, 2));
    return pl_verdict_of_ratio(median, e->threshold / 2) == change ||
           pl_verdict_of_ratio(mean, e->threshold / 2) == change;
}

static void layouts(pl_rating *r, const pl_evidence *e) {
    if (!e->rounds.laid_out || !pl_is_change(r->verdict)) return;
    if (!set_shows(r->verdict, 0, e) || !set_shows(r->verdict, 1, e)) r->verdict = PL_INCONCLUSIVE;
}

static void first_calls(pl_rating *r, const pl_evidence *e) {
    if (e->first_calls.value > 0) widen(r, pl_span_of(r->ratio, e->first_calls), e);
}

static void rounding(pl_rating *r, const pl_evidence *e) {
    if (e->new_rounding > 0 || e->base_rounding > 0)
        widen(r, pl_allow_for_rounding(r->ratio, e->new_rounding, e->base_rounding), e);
}

static void control(pl_rating *r, const pl_evidence *e) {
    hold(r, e->control, e);
}

static void no_control(pl_rating *r, const pl_evidence *e) {
    if (e->lacks_control) hold(r, INFINITY, e);
    if (e->lacks_control && r->verdict != PL_SLOWER) r->verdict = PL_INCONCLUSIVE;
}

static void first_run(pl_rating *r, const pl_evidence *e) {
    if (!e->slow_first_run || r->verdict == PL_SLOWER) return;
    r->verdict = PL_INCONCLUSIVE;
    if (e->first_runs > r->ratio.high) hold(r, e->first_runs, e);
}

static void cut_off(pl_rating *r, const pl_evidence *e) {
    if (r->verdict == PL_SLOWER || !(e->least_ratio > 1 + e->threshold)) return;
    r->verdict = PL_SLOWER;
    r->ratio = (pl_interval){e->least_ratio, e->least_ratio, INFINITY};
    r->note = pl_text(
        "--time-limit cut the new side off, when it had taken %.3g times as long as the base",
        e->least_ratio);
}

/* A rule has no note here if it writes its own, or if a row's caution tells of it. */
static const struct {
    void (*apply)(pl_rating *r, const pl_evidence *e);
    const char *note;
} OVERRIDES[] = {
    {plain_mean, "most measurements are the same, but a few slow ones move the mean"},
    {layouts, "the change shows with only some placements of the code in memory"},
    {first_calls, "first calls and later calls do not give the same verdict"},
    {rounding, "its figure is printed with too few digits to tell"},
    {control, "longer runs gave another result, and time ran out before that was settled"},
    {no_control, NULL},
    {first_run, NULL},
    {cut_off, NULL},
};

pl_rating pl_override(pl_rating tested, const pl_evidence *evidence) {
    for (size_t i = 0; i < PL_LENGTH(OVERRIDES); i++) {
        pl_verdict before = tested.verdict;
        OVERRIDES[i].apply(&tested, evidence);
        if (tested.verdict != before && OVERRIDES[i].note) tested.note = OVERRIDES[i].note;
    }
    return tested;
}
