#include "bench/measure/draw.h"

#include <math.h>

enum { FEWEST_SLICES = 12, MOST_EXTRA_BYTES = 64 << 20 };

/* Long beside the cost of asking for it. */
static const double SHORTEST_SECONDS = 100e-6;
/* A slice this long is too dear to repeat, and noise is a small part of it. */
static const double LONG_SECONDS = 10e-3;

/* That a small pool may take for more instances, whatever the budget. */
static const double ALWAYS_SECONDS = 0.25;

static bool probe(pl_measurement *m, size_t variant, uint32_t length, pl_error *error) {
    const pl_engine *engine = m->c->engine;
    pl_result *r = &m->results[variant];
    double seconds = r->pass_seconds * length / m->c->instances->count;
    int sweeps = seconds > LONG_SECONDS ? 1 : seconds > 2 * SHORTEST_SECONDS ? 2 : 4;
    bool ok = engine->start(m, variant, 0, error);
    /* The first request also warms the worker up, and so is for the last slice, and dropped. */
    for (int sweep = sweeps == 1 ? 0 : -1; sweep < sweeps; sweep++) {
        for (size_t i = sweep < 0 ? m->slices - 1 : 0;
             ok && i < m->slices && pl_is_running(m, variant); i++) {
            pl_sample batch = {
                (uint32_t)variant, .first = (uint32_t)i * length, .count = length,
                .passes = sweeps == 1 ? 1 : (uint32_t)ceil(SHORTEST_SECONDS / fmax(seconds, 1e-8))};
            ok = engine->run(m, &batch, 0, error);
            double *kept = &r->slice_ns[sweep & 1][i];
            *kept = sweep < 2 ? (double)batch.time_ns : fmin(*kept, (double)batch.time_ns);
            if (sweeps == 1) r->slice_ns[1][i] = *kept;
        }
    }
    engine->stop(m, variant);
    return ok;
}

static bool probe_all(pl_measurement *m, double affordable, pl_error *error) {
    double count = m->c->instances->count;
    m->slices = (size_t)fmin(fmin(PL_MOST_SLICES, count), fmax(FEWEST_SLICES, affordable));
    uint32_t length = (uint32_t)fmax(1, fmin(count, affordable) / (double)m->slices);
    for (size_t i = 0; i < m->c->variants.count; i++)
        if (pl_is_running(m, i) && !probe(m, i, length, error)) return false;
    m->sliced_share = (double)m->slices * length / count;
    return true;
}

/* A small pool that happens to lack a hard instance also seems to vary little, so the family is
 * asked for more. If a variant fails on one of those, nothing is learnt. */
static bool probe_a_larger_pool(pl_measurement *m, uint32_t count, pl_error *error) {
    const pl_instances *in = m->c->instances;
    pl_instances more = {in->origin, in->family, in->parameters,
                         in->recipe, count,      .pool.workload = in->pool.workload};
    pl_case c = *m->c;
    c.instances = &more;
    pl_measurement wide = {.c = &c, .limits = m->limits};
    bool ok = pl_measurement_open(&wide, error), all_ran = true;
    for (size_t i = 0; ok && i < c.variants.count; i++) {
        wide.results[i].status = m->results[i].status;
        wide.results[i].pass_seconds = m->results[i].pass_seconds * count / in->count;
    }
    ok = ok && probe_all(&wide, count, error);
    for (size_t i = 0; ok && i < c.variants.count; i++) {
        all_ran &= pl_is_running(&wide, i) == pl_is_running(m, i);
        memcpy(m->results[i].slice_ns, wide.results[i].slice_ns, sizeof m->results[i].slice_ns);
    }
    if (ok && all_ran) {
        m->slices = wide.slices;
        m->sliced_share = (double)count / in->count;
    }
    pl_measurement_close(&wide);
    pl_measurement_free(&wide);
    pl_pool_free(&more.pool);
    return ok;
}

bool pl_probe_draw(pl_measurement *m, double seconds, pl_error *error) {
    const pl_instances *in = m->c->instances;
    bool of_versions = m->c->lineup != PL_RIVALS;
    if (of_versions || !pl_batches_calls(m->c) || !pl_instances_are_drawn(in)) return true;
    double all = 0;
    for (size_t i = 0; i < m->c->variants.count; i++)
        all += pl_is_running(m, i) ? 2 * m->results[i].pass_seconds : 0;
    if (all == 0) return true;
    double affordable = seconds / all * in->count,
           larger = fmin(fmin(PL_MOST_SLICES, fmax(seconds, ALWAYS_SECONDS) / all * in->count),
                         MOST_EXTRA_BYTES / (double)in->pool.bytes * in->count);
    if (in->origin == PL_FROM_A_FAMILY && larger >= in->count + 1 &&
        !probe_a_larger_pool(m, (uint32_t)larger, error))
        return false;
    return m->sliced_share > 0 || in->count < 2 || probe_all(m, affordable, error);
}

/* The mean over all slices, against that over those of the pool itself. */
static double shift_of(const pl_measurement *m, const pl_result *r) {
    double all = 0, own = 0;
    for (size_t i = 0; r && i < m->slices; i++) {
        all += fmin(r->slice_ns[0][i], r->slice_ns[1][i]);
        if (i + 1 == m->c->instances->count) own = all * m->sliced_share;
    }
    return own > 0 && m->sliced_share > 1 ? all / own : 1;
}

pl_interval pl_cover_draw(const pl_measurement *m, pl_interval interval, const pl_result *over,
                          const pl_result *under) {
    if (m->sliced_share == 0) return interval;
    const double *const overs[] = {over->slice_ns[0], over->slice_ns[1]},
                        *const unders[] = {under ? under->slice_ns[0] : NULL,
                                           under ? under->slice_ns[1] : NULL};
    double error = pl_sampling_error(overs, unders, m->slices) * sqrt(m->sliced_share);
    /* Times are skewed, so a few tell less of their spread than as many normal ones would. */
    pl_interval wide =
        pl_widen(interval, error, fmin((double)m->slices, (double)m->slices / 2 + 2));
    double shift = shift_of(m, over) / shift_of(m, under);
    return (pl_interval){interval.value, fmin(interval.low, wide.low * shift),
                         fmax(interval.high, wide.high * shift)};
}
