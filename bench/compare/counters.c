#include "bench/compare/counters.h"

#include "bench/display/units.h"
#include "bench/system/text.h"

/* As factors: for a counter that is the same in every launch, and for any other. */
static const double LEAST_EXACT_CHANGE = 1.001, LEAST_CHANGE = 1.25;

static bool are_apart(double a, double b, double factor) {
    return a * b < 0 || fmax(fabs(a), fabs(b)) > factor * fmin(fabs(a), fabs(b));
}

typedef struct {
    double value, least, greatest;
    bool is_exact;
} reading;

static reading reading_of(const pl_row *row, const char *name) {
    double value = pl_number_in(row->counters, name);
    reading r = {value, value, value, .is_exact = strcmp(row->puzzle, PL_COMMAND) == 0};
    if (json_unpack(json_object_get(row->counter_ranges, name), "[ff]", &r.least, &r.greatest) == 0)
        r.is_exact = row->restarts > 1 && !are_apart(r.least, r.greatest, LEAST_EXACT_CHANGE);
    return r;
}

/* A benchmark's file does not say which counters are rates, or totals over its iterations. */
static bool has_changed(reading before, reading after, double time_ratio) {
    if (before.is_exact && after.is_exact)
        return are_apart(before.value, after.value, LEAST_EXACT_CHANGE);
    bool rose =
        after.least > before.greatest && are_apart(after.least, before.greatest, LEAST_CHANGE);
    bool fell =
        after.greatest < before.least && are_apart(after.greatest, before.least, LEAST_CHANGE);
    bool follows_time = !are_apart(after.value, before.value * time_ratio, LEAST_CHANGE) ||
                        !are_apart(after.value, before.value / time_ratio, LEAST_CHANGE);
    return (rose || fell) && !follows_time;
}

pl_counter_changes pl_changed_counters(const pl_row *base, const pl_row *new) {
    pl_counter_changes changes = {0};
    /* What such a program prints is its times, and the workloads of others differ on purpose. */
    if (new->reason == PL_TIMES_ITSELF || strcmp(base->workload, new->workload) != 0)
        return changes;
    const char *name;
    json_t *unused;
    json_object_foreach(new->counters, name, unused) {
        bool is_rate = pl_is_throughput(name) || strcmp(name, PL_PRINTED_RATE) == 0;
        if (is_rate || !json_object_get(base->counters, name)) continue;
        reading before = reading_of(base, name), after = reading_of(new, name);
        if (has_changed(before, after, new->time_ns.value / base->time_ns.value))
            pl_push(&changes,
                    ((pl_counter_change){pl_text("%s", name), before.value, after.value}));
    }
    return changes;
}

const char *pl_show_counter_change(const pl_counter_change *change) {
    const char *base = pl_show_counter(change->name, change->base);
    const char *new = pl_show_counter(change->name, change->new);
    const char *ends = strcmp(base, new) == 0 ? pl_text("from %g to %g", change->base, change->new)
                                              : pl_text("from %s to %s", base, new);
    if (change->base <= 0 || change->new < 0) return ends;
    return pl_text("%s (%s)", ends, pl_show_change(change->new / change->base));
}

const char *pl_show_counter_changes(const pl_counter_changes *changes) {
    const char *all = "";
    for (size_t i = 0; i < changes->count; i++) {
        const pl_counter_change *change = &changes->items[i];
        all =
            pl_join(all, "; ", pl_text("%s went %s", change->name, pl_show_counter_change(change)));
    }
    return all;
}
