#include "bench/engines/engine.h"

#include <math.h>

#include "bench/system/interrupt.h"

const char *pl_metric_name(pl_metric metric) {
    static const char *const names[PL_METRICS] = {"time", "instructions", "memory"};
    return names[metric];
}

bool pl_measurement_open(pl_measurement *m, pl_error *error) {
    const pl_interval none = {NAN, NAN, NAN};
    bool any = false;
    m->results = calloc(m->c->variants.count + 1, sizeof *m->results);
    if (!m->results) return pl_fail_memory(error);
    for (size_t i = 0; i < m->c->variants.count; i++) {
        pl_result *r = &m->results[i];
        r->memory_bytes = r->workspace_bytes = r->states = r->instructions = NAN;
        r->instructions_doubt = r->first_run_ns = r->least_ratio = NAN;
        r->time_ns = r->speedup = r->over_floor = r->steady_ns = none;
        r->timed_share = 1;
        pl_reason reason = m->c->variants.items[i].unmeasured;
        if (reason) r->status = pl_unmeasured(reason);
        const char *skipped = m->c->variants.items[i].skipped;
        if (skipped) pl_status_set(&r->status, PL_SKIPPED, PL_NO_INSTANCE, "%s", skipped);
        any |= !reason && !skipped;
    }
    return !any || (pl_not_interrupted(error) && m->c->engine->open(m, error));
}

void pl_measurement_close(pl_measurement *m) {
    if (m->state) m->c->engine->close(m);
    m->state = NULL;
}

void pl_measurement_free(pl_measurement *m) {
    for (size_t i = 0; m->results && i < m->c->variants.count; i++)
        json_decref(m->results[i].counters);
    free(m->results);
    free(m->samples.items);
}
