#include "bench/measure/explain.h"

#include <math.h>

#include "bench/measure/count.h"
#include "bench/measure/first_calls.h"
#include "bench/system/files.h"
#include "bench/system/interrupt.h"

/* The simulation is about a hundred times slower than the machine. So a variant is counted on no
 * more calls than take it this share of the budget, or than it has in the least time. */
static const double SHARE_OF_BUDGET = 1.0 / 40, LEAST_SECONDS = 0.01;

/* A single call may take this long, or the budget if that is more. */
static const double LONGEST_CALL_SECONDS = 1;

/* A run that is so much slower under callgrind has hung. */
static const double LENIENCE = 500, STARTING_SECONDS = 60;

/* Beside either, what a batch itself costs does not show. */
static const double ENOUGH_CALLS = 1024, ENOUGH_SECONDS = 1e-3;

static void note(pl_result *result, const char *detail) {
    result->explain_detail = pl_join(result->explain_detail, "; ", detail);
}

/* Or the two would be taken for each other. */
static void rename_own_counters(pl_result *result) {
    for (pl_event event = 0; event < PL_EVENTS; event++) {
        const char *name = pl_event_name(event), *other = pl_text("own_%s", name);
        json_t *own = json_object_get(result->counters, name);
        if (!own) continue;
        while (json_object_get(result->counters, other)) other = pl_text("own_%s", other);
        json_object_set(result->counters, other, own);
        json_object_del(result->counters, name);
        note(result, pl_text("its own counter %s is called %s here", name, other));
    }
}

static double call_seconds(const pl_measurement *m, size_t variant) {
    return m->results[variant].pass_seconds / pl_pass_length(m->c);
}

/* NULL if it is worth a try. */
static const char *obstacle_to(const pl_measurement *m, size_t variant) {
    if (!pl_find_on_path("valgrind")) return "valgrind is not installed";
    if (m->results[variant].caution == PL_TIMES_ITSELF)
        return "it times itself, so it would do less work while it is counted";
    if (call_seconds(m, variant) > fmax(LONGEST_CALL_SECONDS, m->c->budget_seconds))
        return "one call takes longer than the --budget, and counting takes a hundred times that";
    return NULL;
}

/* The slowest decides, since counts on different instances could not be compared. */
static uint32_t instances_to_count(const pl_measurement *m) {
    double seconds = fmax(LEAST_SECONDS, SHARE_OF_BUDGET * m->c->budget_seconds);
    double instances = pl_pass_length(m->c);
    for (size_t i = 0; i < pl_row_count(m->c); i++) {
        if (!pl_is_explained(m, i) || obstacle_to(m, i)) continue;
        instances = fmin(instances, fmax(1, seconds / call_seconds(m, i)));
    }
    return (uint32_t)instances;
}

static pl_count_request request_for(const pl_measurement *m, size_t variant, uint32_t instances) {
    double each = call_seconds(m, variant);
    uint32_t passes = (uint32_t)fmax(1, fmin(ENOUGH_CALLS, ENOUGH_SECONDS / each) / instances);
    return (pl_count_request){.instances = instances,
                              .warm_passes = passes,
                              .timeout_seconds = STARTING_SECONDS + LENIENCE * each};
}

/* Gives the result the events from `first` to `last`, and leaves it otherwise as it was timed.
 * Returns why it could not, or NULL. */
static const char *count(pl_measurement *m, size_t variant, pl_count_request request,
                         pl_event first, pl_event last) {
    pl_result *result = &m->results[variant];
    pl_status timed = result->status;
    pl_call_count counted = {0};
    pl_error error;
    const char *failure = NULL;
    if (!pl_not_interrupted(&error) || !pl_count_call(m, variant, request, &counted, &error))
        failure = error.message;
    else if (!pl_is_running(m, variant))
        failure = result->status.cause;
    else if (isnan(counted.mean.of[first]))
        failure = "it does not take its memory from a shared library's malloc";
    result->status = timed;
    if (failure) return failure;

    if (!result->counters) result->counters = json_object();
    for (pl_event event = first; event <= last; event++)
        json_object_set_new(result->counters, pl_event_name(event),
                            json_real(counted.mean.of[event]));
    return NULL;
}

static void note_what_was_counted(pl_measurement *m, size_t variant, pl_count_request request) {
    const pl_variant *own = &m->c->variants.items[variant];
    pl_result *result = &m->results[variant];
    if (own->solver && !own->user_solver && pl_countable_isa(own->isa) != own->isa)
        note(result, "counted on AVX2, since callgrind cannot run AVX-512");
    if (request.instances < pl_pass_length(m->c))
        note(result,
             pl_text("counted on only %u of the instances, to save time", request.instances));
    if (pl_may_remember(m, variant)) note(result, "counted in later calls, and not in first ones");
}

static void explain(pl_measurement *m, size_t variant, uint32_t instances) {
    pl_result *result = &m->results[variant];
    pl_count_request request = request_for(m, variant, instances);
    request.kind = PL_WITH_MISSES;
    const char *failure = obstacle_to(m, variant);
    if (!failure) failure = count(m, variant, request, PL_INSTRUCTIONS, PL_CACHE_MISSES);
    if (failure) {
        note(result, pl_text("not counted: %s", failure));
        return;
    }
    note_what_was_counted(m, variant, request);
    /* In a run of its own, since the tally has instructions and misses too. */
    request.kind = PL_WITH_ALLOCATIONS;
    failure = count(m, variant, request, PL_ALLOCATIONS, PL_ALLOCATED_BYTES);
    if (failure) note(result, pl_text("allocations not counted: %s", failure));
}

bool pl_explain_variants(pl_measurement *m, pl_error *error) {
    uint32_t instances = 0; /* until a variant needs them, since a skipped case may have none */
    for (size_t i = 0; i < pl_row_count(m->c); i++) {
        if (!pl_is_explained(m, i)) continue;
        if (instances == 0) instances = instances_to_count(m);
        for (size_t j = 0; j < m->figures.count; j++)
            note(&m->figures.items[j]->results[i], "not counted: the program only printed it");
        rename_own_counters(&m->results[i]);
        explain(m, i, instances);
        if (pl_interruption()) return pl_not_interrupted(error);
    }
    return true;
}
