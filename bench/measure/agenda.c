#include "bench/measure/agenda.h"

#include "bench/measure/time_share.h"

static double budget_of(const pl_agenda *agenda, const pl_case *c) {
    return pl_is_measured(c) ? c->budget_seconds * agenda->terms.budget_factor : 0;
}

/* Those whose intervals must hold together. Never 0 in a gate. */
static size_t count_pairs(const pl_case_list *cases) {
    size_t pairs = 0;
    for (size_t i = 0; i < cases->count; i++)
        pairs += pl_is_measured(cases->items[i]) && cases->items[i]->variants.count == PL_SIDES;
    return pairs ? pairs : 1;
}

static double threshold_of(const pl_terms *terms, const pl_case *c) {
    bool has_its_own = c->has_threshold && !terms->threshold_was_given;
    return has_its_own ? c->threshold_percent / 100 : terms->threshold;
}

static bool measure_case(const pl_agenda *agenda, const pl_case *c, pl_time_share *share,
                         size_t pairs, pl_error *error) {
    const pl_terms *terms = &agenda->terms;
    const pl_clock *clock = c->engine->clock;
    if (agenda->begin) agenda->begin(agenda->context, c);

    double began = clock->now(), budget = budget_of(agenda, c);
    pl_schedule schedule = pl_share_time(share, budget, c->lineup == PL_PAIR ? pairs : 0, began);
    schedule.threshold = threshold_of(terms, c);
    schedule.may_pin = terms->may_pin;
    schedule.observe = agenda->observe;
    schedule.context = agenda->context;
    pl_measurement m = {
        .c = c, .limits = c->limits, .metric = terms->metric, .samples.folder = agenda->folder};
    bool ok = pl_measure(&m, &schedule, error) && agenda->take(agenda->context, &m, error);
    pl_measurement_free(&m);

    /* A pair stops once it is decided, and a later one may need what it leaves. */
    if (c->lineup == PL_PAIR) share->spare_seconds += budget - (clock->now() - began);
    return ok;
}

bool pl_measure_cases(const pl_agenda *agenda, pl_error *error) {
    const pl_case_list *cases = &agenda->cases;
    size_t pairs = count_pairs(cases);
    pl_time_share share = {.deadline = agenda->deadline};
    for (size_t i = 0; i < cases->count; i++)
        share.budgets_ahead += budget_of(agenda, cases->items[i]);

    for (size_t i = 0; i < cases->count; i++) {
        const pl_case *c = cases->items[i];
        pl_scope scope = pl_open_scope();
        bool ok = measure_case(agenda, c, &share, pairs, error);
        bool next_shares_pool =
            i + 1 < cases->count && cases->items[i + 1]->instances == c->instances;
        if (!next_shares_pool) pl_instances_release(c->instances);
        if (!pl_end_scope(scope, ok, error)) return false;
    }
    return true;
}
