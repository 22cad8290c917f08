#include "bench/measure/summary.h"

#include <math.h>

#include "bench/measure/draw.h"
#include "bench/measure/revisions.h"
#include "bench/statistics/verdict.h"

/* A cold cache seldom slows a first run by both. */
static const double FIRST_RUN_FACTOR = 5, FIRST_RUN_EXCESS_NS = 25e6;

static pl_interval ratio(const pl_measurement *m, size_t over, size_t under) {
    if (!pl_is_running(m, over) || !pl_is_running(m, under)) return (pl_interval){NAN, NAN, NAN};
    const pl_result *a = &m->results[over], *b = &m->results[under];
    return pl_cover_draw(m, pl_estimate(a->round_ns, b->round_ns, m->rounds, PL_CONFIDENCE), a, b);
}

/* They come from one batch, whose luck would set them at odds with the time beside them. */
static void rescale_rates(pl_result *r) {
    static const char *const rates[] = {"bytes_per_second", "items_per_second"};
    for (size_t i = 0; r->counted_ns > 0 && i < PL_LENGTH(rates); i++) {
        json_t *rate = json_object_get(r->counters, rates[i]);
        json_real_set(rate, json_real_value(rate) * r->counted_ns / r->time_ns.value);
    }
}

static void summarise_variant(pl_measurement *m, size_t variant) {
    pl_result *r = &m->results[variant];
    double bytes[PL_MOST_ROUNDS];
    pl_round_figures(&m->samples, variant, PL_ANY_LAYOUT, PL_TIME_METRIC, m->rounds, r->round_ns);
    r->time_ns = pl_estimate(r->round_ns, NULL, m->rounds, PL_CONFIDENCE);
    if (m->sliced_share > 0) {
        r->pool_ns = r->time_ns;
        r->time_ns = pl_cover_draw(m, r->pool_ns, r, NULL);
    }
    rescale_rates(r);
    if (m->metric == PL_MEMORY_METRIC) {
        pl_round_figures(&m->samples, variant, PL_ANY_LAYOUT, m->metric, m->rounds, bytes);
        r->memory_bytes = pl_median(bytes, m->rounds);
    }
    if (r->first_run_ns > FIRST_RUN_FACTOR * r->time_ns.value &&
        r->first_run_ns > r->time_ns.value + FIRST_RUN_EXCESS_NS)
        r->caution = PL_SLOW_FIRST_RUN;
    else
        r->first_run_ns = NAN;
}

void pl_summarise(pl_measurement *m) {
    size_t rows = pl_row_count(m->c), count = m->c->variants.count;
    for (size_t i = 0; i < count; i++) {
        if (pl_is_running(m, i) && m->rounds == 0)
            m->results[i].status = pl_unmeasured(PL_OUT_OF_TIME);
        if (pl_is_running(m, i)) summarise_variant(m, i);
    }
    if (m->c->lineup == PL_REVISIONS) pl_steady_revisions(m);
    for (size_t i = 0; m->c->baseline_gives_way && i < rows; i++)
        if (!pl_is_running(m, m->baseline) && pl_is_running(m, i)) m->baseline = i;
    for (size_t i = 0; i < rows; i++) {
        m->results[i].speedup = ratio(m, m->baseline, i);
        if (rows < count) m->results[i].over_floor = ratio(m, i, rows);
    }
}

bool pl_variants_tie(const pl_measurement *m, size_t a, size_t b) {
    return !pl_is_change(pl_verdict_of_ratio(ratio(m, a, b), 0));
}
