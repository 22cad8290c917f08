#include "bench/measure/revisions.h"

#include <math.h>

#include "bench/measure/first_calls.h"
#include "bench/statistics/steps.h"

/* The logarithm of the odds that a commit beside a step is on the side where it was put. */
static const double CLEAR_ODDS = 5;

/* What slowed a whole round is taken out. The baseline alone would bring its own noise in. */
void pl_steady_revisions(pl_measurement *m) {
    size_t count = m->c->variants.count;
    double typical[PL_MOST_ROUNDS];
    double *usual = pl_keep_zeros(count, sizeof *usual);
    double *shares = pl_keep_zeros(count, sizeof *shares);
    for (size_t i = 0; i < count; i++) {
        pl_work_figures(m, i, m->results[i].round_ns);
        if (pl_is_running(m, i))
            usual[i] =
                pl_estimate(m->results[i].round_ns, NULL, m->samples.rounds, PL_CONFIDENCE).value;
    }
    for (size_t round = 0; round < m->samples.rounds; round++) {
        size_t running = 0;
        for (size_t i = 0; i < count; i++)
            if (pl_is_running(m, i)) shares[running++] = m->results[i].round_ns[round] / usual[i];
        typical[round] = running ? pl_median(shares, running) : 1;
    }
    for (size_t i = 0; i < count; i++)
        if (pl_is_running(m, i))
            m->results[i].steady_ns =
                pl_estimate(m->results[i].round_ns, typical, m->samples.rounds, PL_CONFIDENCE);
}

/* Of the variants that have the name of this one. `room` is for 3 + PL_STEP_SCRATCH figures of
 * each. */
static bool is_in_doubt(const pl_measurement *m, const pl_variant *first, double *room) {
    size_t all = m->c->variants.count + 1, count = 0;
    double *values = room, *errors = values + all, *levels = errors + all;
    for (size_t i = 0; i < m->c->variants.count; i++) {
        if (!pl_is_running(m, i) || strcmp(m->c->variants.items[i].name, first->name) != 0)
            continue;
        values[count] = m->results[i].steady_ns.value;
        errors[count++] = pl_error_of(m->results[i].steady_ns);
    }
    double error = count > 1 ? pl_median(errors, count) : 0;
    if (!(error > 0 && error < INFINITY)) return false;
    pl_find_levels(values, count, error, PL_THRESHOLD_AMONG_COMMITS, levels, levels + all);
    for (size_t i = 1; i < count; i++) {
        for (size_t own = i - 1; levels[i] != levels[i - 1] && own <= i; own++) {
            double other = levels[2 * i - 1 - own];
            if (pow(log(values[own] / other), 2) - pow(log(values[own] / levels[own]), 2) <
                2 * CLEAR_ODDS * error * error)
                return true;
        }
    }
    return false;
}

bool pl_a_step_is_in_doubt(pl_measurement *m) {
    const pl_variant *variants = m->c->variants.items;
    size_t count = m->c->variants.count;
    pl_scope scope = pl_open_scope();
    double *room = pl_keep_zeros((3 + PL_STEP_SCRATCH) * (count + 1), sizeof *room);
    bool doubt = false;
    pl_steady_revisions(m);
    for (size_t i = 0; !doubt && i < count && variants[i].version == variants->version; i++)
        doubt = is_in_doubt(m, &variants[i], room);
    pl_close_scope(scope, NULL);
    return doubt;
}
