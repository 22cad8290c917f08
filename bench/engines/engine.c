#include "bench/engines/engine.h"

#include <math.h>

#include "bench/build/own_code.h"
#include "bench/system/interrupt.h"
#include "bench/system/machine.h"

const pl_clock pl_real_clock = {pl_now_seconds, pl_set_deadline};

const char *pl_metric_name(pl_metric metric) {
    static const char *const names[PL_METRICS] = {"time", "instructions", "memory"};
    return names[metric];
}

static pl_result first_result(const pl_variant *variant) {
    pl_result r = {.timed_share = 1, .explain_detail = ""};
    r.memory_bytes = r.workspace_bytes = r.states = r.instructions = NAN;
    r.instructions_doubt = r.first_run_ns = r.least_ratio = NAN;
    r.control_speedup = r.later_call_ns = r.rounding = NAN;
    r.time_ns = r.speedup = r.over_floor = r.steady_ns = r.first_speedup = PL_NO_INTERVAL;
    if (variant->unmeasured) r.status = pl_unmeasured(variant->unmeasured);
    if (variant->skipped)
        pl_status_set(&r.status, PL_SKIPPED, PL_NO_INSTANCE, "%s", variant->skipped);
    return r;
}

static void free_result(pl_result *result) {
    json_decref(result->counters);
    json_decref(result->counter_ranges);
    json_decref(result->label);
}

bool pl_measurement_begin(pl_measurement *m, pl_error *error) {
    m->baseline = m->c->baseline;
    m->results = calloc(m->c->variants.count + 1, sizeof *m->results);
    if (!m->results) return pl_fail_memory(error);
    for (size_t i = 0; i < m->c->variants.count; i++)
        m->results[i] = first_result(&m->c->variants.items[i]);
    return true;
}

bool pl_measurement_open(pl_measurement *m, pl_error *error) {
    if (!pl_measurement_begin(m, error)) return false;
    bool any_runs = false;
    for (size_t i = 0; i < m->c->variants.count; i++) any_runs |= pl_is_running(m, i);
    return !any_runs || (pl_not_interrupted(error) && m->c->engine->open(m, error));
}

static bool trace_first_run(pl_measurement *m, size_t variant, pl_trace *trace, pl_error *error) {
    pl_scratch notes = {0};
    bool ok = pl_scratch_open(&notes, error);
    m->limits.trace_notes = notes.descriptor;
    ok = ok && m->c->engine->check(m, variant, error) && pl_read_trace(&notes, trace, error);
    m->limits.trace_notes = 0;
    pl_scratch_close(&notes);
    if (!ok || !trace->was_hindered) return ok;
    free_result(&m->results[variant]);
    m->results[variant] = first_result(&m->c->variants.items[variant]);
    return m->c->engine->check(m, variant, error);
}

bool pl_run_first(pl_measurement *m, size_t variant, pl_error *error) {
    const pl_variant *own = &m->c->variants.items[variant];
    pl_result *result = &m->results[variant];
    bool is_a_users = own->own || own->user_solver;
    if (!pl_checkout_of(own) && !(is_a_users && m->lists_code))
        return m->c->engine->check(m, variant, error);

    pl_trace trace = {0};
    if (!trace_first_run(m, variant, &trace, error) ||
        !pl_check_run_inputs(pl_checkout_of(own), &result->set_up, &trace, error))
        return false;
    bool has_room_for_caution = own->own && result->caution == PL_NO_REASON;
    if (has_room_for_caution && pl_reads_changed_data(pl_checkout_of(own), &trace))
        result->caution = PL_OWN_DATA;
    pl_texts read = m->lists_code ? pl_files_read(&trace) : (pl_texts){0};
    for (size_t i = 0; i < read.count; i++)
        if (pl_kind_of_file(read.items[i]) != PL_DATA) pl_push(&result->code_files, read.items[i]);
    return true;
}

void pl_fail_figures_with_commands(const pl_measurement *m) {
    for (size_t i = 0; i < m->figures.count; i++)
        for (size_t variant = 0; variant < m->c->variants.count; variant++)
            if (!pl_is_running(m, variant))
                m->figures.items[i]->results[variant].status = m->results[variant].status;
}

pl_measurement *pl_shown_part(const pl_measurement *m, size_t index) {
    if (!m->has_only_figures && index == 0) return (pl_measurement *)m;
    size_t figure = m->has_only_figures ? index : index - 1;
    return figure < m->figures.count ? m->figures.items[figure] : NULL;
}

size_t pl_count_running(const pl_measurement *m) {
    size_t running = 0;
    for (size_t i = 0; i < pl_row_count(m->c); i++) running += pl_is_running(m, i);
    return running;
}

bool pl_end_batch(pl_scope scope, pl_measurement *m, size_t variant, bool ok, pl_error *error) {
    pl_status *status = &m->results[variant].status;
    if (ok)
        pl_close_scope(scope, PL_SURVIVORS(&status->cause, &status->given));
    else
        pl_close_scope(scope,
                       PL_SURVIVORS(&status->cause, &status->given, &error->message, &error->file));
    return ok;
}

void pl_measurement_close(pl_measurement *m) {
    if (m->state) m->c->engine->close(m);
    m->state = NULL;
}

static void free_results(pl_measurement *m) {
    for (size_t i = 0; m->results && i < m->c->variants.count; i++) free_result(&m->results[i]);
    free(m->results);
    pl_samples_free(&m->samples);
}

void pl_measurement_free(pl_measurement *m) {
    for (size_t i = 0; i < m->figures.count; i++) free_results(m->figures.items[i]);
    free_results(m);
}
