#include "bench/measure/summary.h"

#include <math.h>

#include "bench/measure/draw.h"
#include "bench/measure/first_calls.h"
#include "bench/measure/revisions.h"
#include "bench/statistics/verdict.h"

/* A cold cache seldom slows a first run by both. */
static const double FIRST_RUN_FACTOR = 5, FIRST_RUN_EXCESS_NS = 25e6;

static pl_interval ratio_in(const pl_samples *samples, size_t over, size_t under) {
    double above[PL_MOST_ROUNDS], below[PL_MOST_ROUNDS];
    pl_round_figures(samples, over, PL_ANY_LAYOUT, PL_TIME_METRIC, above);
    pl_round_figures(samples, under, PL_ANY_LAYOUT, PL_TIME_METRIC, below);
    return pl_estimate(above, below, samples->rounds, PL_CONFIDENCE);
}

double pl_speedup_in(const pl_measurement *m, const pl_samples *samples, size_t variant) {
    bool both_run = pl_is_running(m, m->baseline) && pl_is_running(m, variant);
    return both_run ? ratio_in(samples, m->baseline, variant).value : NAN;
}

static bool remembers(const pl_result *r) {
    return r->later_call_ns > 0;
}

/* Where a variant remembers answers, what its first calls and its later ones support together. */
static pl_interval ratio(const pl_measurement *m, size_t over, size_t under) {
    if (!pl_is_running(m, over) || !pl_is_running(m, under)) return PL_NO_INTERVAL;
    const pl_result *a = &m->results[over], *b = &m->results[under];
    if (remembers(a) || remembers(b))
        return pl_span_of(ratio_in(&m->samples, over, under), pl_first_call_ratio(m, over, under));
    pl_interval paired = pl_estimate(a->round_ns, b->round_ns, m->samples.rounds, PL_CONFIDENCE);
    if (over != under) paired = pl_allow_for_rounding(paired, a->rounding, b->rounding);
    return pl_cover_draw(m, paired, a, b);
}

/* They come from one batch, whose luck would set them at odds with the time beside them. */
static void rescale_rates(pl_result *r) {
    static const char *const rates[] = {"bytes_per_second", "items_per_second", PL_PRINTED_RATE};
    for (size_t i = 0; r->counted_ns > 0 && i < PL_LENGTH(rates); i++) {
        json_t *rate = json_object_get(r->counters, rates[i]);
        json_real_set(rate, json_real_value(rate) * r->counted_ns / r->time_ns.value);
    }
}

static void add_throughput(const pl_instances *in, pl_result *r) {
    if (!in || !in->rate || in->items == 0) return;
    if (!r->counters) r->counters = json_object();
    json_object_set_new(r->counters, in->rate, json_real(in->items * 1e9 / r->time_ns.value));
}

static void summarise_variant(pl_measurement *m, size_t variant) {
    pl_result *r = &m->results[variant];
    size_t rounds = m->samples.rounds;
    double figures[PL_MOST_ROUNDS];
    pl_work_figures(m, variant, r->round_ns);
    r->time_ns = pl_estimate(r->round_ns, NULL, rounds, PL_CONFIDENCE);
    if (pl_may_remember(m, variant)) {
        pl_round_figures(&m->samples, variant, PL_ANY_LAYOUT, PL_TIME_METRIC, figures);
        r->later_call_ns = pl_estimate(figures, NULL, rounds, PL_CONFIDENCE).value;
        if (!r->caution) r->caution = PL_REMEMBERS_ANSWERS;
    } else if (m->sliced_share > 0) {
        r->pool_ns = r->time_ns;
        r->time_ns = pl_cover_draw(m, r->pool_ns, r, NULL);
    }
    rescale_rates(r);
    add_throughput(m->c->instances, r);
    if (m->metric == PL_MEMORY_METRIC) {
        pl_round_figures(&m->samples, variant, PL_ANY_LAYOUT, m->metric, figures);
        r->memory_bytes = pl_median(figures, rounds);
    }
    if (r->first_run_ns > FIRST_RUN_FACTOR * r->time_ns.value &&
        r->first_run_ns > r->time_ns.value + FIRST_RUN_EXCESS_NS)
        r->caution = PL_SLOW_FIRST_RUN;
    else
        r->first_run_ns = NAN;
}

static void summarise_part(pl_measurement *m) {
    size_t rows = pl_row_count(m->c), count = m->c->variants.count;
    for (size_t i = 0; i < count; i++) {
        if (pl_is_running(m, i) && m->samples.rounds == 0)
            m->results[i].status = pl_unmeasured(PL_OUT_OF_TIME);
        if (pl_is_running(m, i)) summarise_variant(m, i);
    }
    if (m->c->lineup == PL_REVISIONS) pl_steady_revisions(m);
    for (size_t i = 0; m->c->baseline_gives_way && i < rows; i++)
        if (!pl_is_running(m, m->baseline) && pl_is_running(m, i)) m->baseline = i;
    for (size_t i = 0; i < rows; i++) {
        pl_result *r = &m->results[i];
        r->speedup = ratio(m, m->baseline, i);
        if (r->speedup.value > 0) r->first_speedup = pl_first_call_ratio(m, m->baseline, i);
        if (rows < count && !remembers(r)) r->over_floor = ratio(m, i, rows);
    }
}

void pl_summarise(pl_measurement *m) {
    pl_fail_figures_with_commands(m);
    for (size_t i = 0; i < m->figures.count; i++) summarise_part(m->figures.items[i]);
    summarise_part(m);
}

bool pl_variants_tie(const pl_measurement *m, size_t a, size_t b) {
    return !pl_is_change(pl_verdict_of_ratio(ratio(m, a, b), 0));
}
