#include "bench/compare/rate.h"

#include <math.h>

#include "bench/system/remark.h"

/* How far one figure of peak memory strays, as the addresses fall: for a worker's own pages, and
 * for a whole process with its libraries. */
static const double SOLVER_SLACK_BYTES = 8 << 10, PROGRAM_SLACK_BYTES = 256 << 10;

typedef struct {
    pl_comparison *comparison;
    json_t *by_name[PL_SIDES];
    bool paired;
    bool machines_unknown; /* to be alike or not */
    double drift;
    size_t pairs;
} rater;

typedef const json_t *const sides[PL_SIDES];

static bool agree(sides rows, const char *column) {
    return json_equal(json_object_get(rows[PL_BASE], column),
                      json_object_get(rows[PL_NEW], column));
}

static bool has_status(const json_t *row, pl_status_code code) {
    return strcmp(pl_text_in(row, "status"), pl_status_name(code)) == 0;
}

static bool has_failed(const json_t *row) {
    return row && !has_status(row, PL_OK) && !has_status(row, PL_SKIPPED) &&
           !has_status(row, PL_UNMEASURED);
}

static void note_details(sides rows, pl_pair *pair) {
    bool shared = agree(rows, "status") && agree(rows, "detail") && !has_failed(*rows);
    for (int side = shared; side < PL_SIDES; side++) {
        const char *detail = pl_text_in(rows[side], "detail"),
                   *name = shared ? "each side" : pl_side_name(side);
        /* A program's cause says how it ended, and a solver's does not. */
        bool by_status = has_status(rows[side], PL_ERROR) ||
                         (has_failed(rows[side]) && *pl_text_in(rows[side], "isa"));
        if (has_status(rows[side], PL_SKIPPED))
            pl_pair_note(pair, "%s skips it: %s", name, detail);
        else if (by_status)
            pl_pair_note(pair, "%s: %s%s%s", name, pl_text_in(rows[side], "status"),
                         *detail ? ": " : "", detail);
        else if (*detail && !has_failed(rows[side]) && (shared || !rows[!side]))
            pl_pair_note(pair, "%s", detail);
        else if (*detail)
            pl_pair_note(pair, "%s: %s", name, detail);
    }
}

/* Gives the verdicts that need no ratio. Returns whether one is wanted. */
static bool both_ran(sides rows, pl_pair *pair) {
    bool skips[PL_SIDES], unmeasured = false;
    for (int side = 0; side < PL_SIDES; side++) {
        skips[side] = has_status(rows[side], PL_SKIPPED);
        unmeasured |= has_status(rows[side], PL_UNMEASURED);
        pair->out_of_time |=
            strcmp(pl_text_in(rows[side], "detail"), pl_reasons[PL_OUT_OF_TIME].sentence) == 0;
    }
    if (has_failed(rows[PL_BASE]) || has_failed(rows[PL_NEW])) {
        pair->verdict = PL_FAILED;
        pair->base_at_fault = !has_failed(rows[PL_NEW]);
        pair->figures[PL_BASE] = pair->figures[PL_NEW] = NAN;
    } else if (pair->verdict != PL_INCONCLUSIVE || (skips[PL_BASE] && skips[PL_NEW])) {
        pair->skipped = skips[PL_BASE] || skips[PL_NEW];
    } else if (skips[PL_BASE] || skips[PL_NEW]) {
        pair->verdict = skips[PL_BASE] ? PL_ADDED : PL_REMOVED;
    } else if (!agree(rows, "workload")) {
        pair->verdict = PL_CHANGED;
        pl_pair_note(pair, "the workloads differ, so it is not rated");
    }
    return pair->verdict == PL_INCONCLUSIVE && !pair->skipped && !unmeasured;
}

static bool rate_rounds(const rater *r, sides rows, pl_pair *pair, pl_error *error) {
    const char *key = r->comparison->metric == PL_MEMORY_METRIC ? "restart_bytes" : "restart_ns";
    double figures[PL_SIDES][PL_MOST_ROUNDS];
    size_t count = json_array_size(json_object_get(rows[PL_BASE], key));
    if (count == 0 || count > PL_MOST_ROUNDS ||
        count != json_array_size(json_object_get(rows[PL_NEW], key)))
        return pl_fail(error, PL_BAD_INPUT,
                       "samples.csv does not hold the rounds of %s as a gate saves them",
                       pair->name);
    for (int side = 0; side < PL_SIDES; side++)
        for (size_t i = 0; i < count; i++)
            figures[side][i] =
                json_number_value(json_array_get(json_object_get(rows[side], key), i));
    pl_rounds rounds = {figures[PL_BASE], figures[PL_NEW], count,
                        json_object_get(rows[PL_NEW], "laid_out")};
    pair->added_cpu_ns = 0;
    for (size_t i = 0; i < count; i++)
        pair->added_cpu_ns +=
            (json_number_value(json_array_get(json_object_get(rows[PL_NEW], "restart_cpu_ns"), i)) -
             json_number_value(
                 json_array_get(json_object_get(rows[PL_BASE], "restart_cpu_ns"), i))) /
            (double)count;
    pair->samples = count;
    pair->verdict = pl_verdict_of_rounds(rounds, pair->threshold, r->pairs, &pair->ratio);
    if (isinf(pair->ratio.high))
        pl_pair_note(pair, "%zu round%s too few for a verdict", count,
                     count == 1 ? " is" : "s are");
    else if (pair->verdict == PL_INCONCLUSIVE &&
             pl_is_change(pl_verdict_of_ratio(pair->ratio, pair->threshold)))
        pl_pair_note(pair, "only one of the two sets of layouts shows the change");
    return true;
}

/* With the interval that a figure has by itself. A time without one is rated by the drift alone.
 */
static pl_interval figure_of(const json_t *row, pl_metric metric) {
    double value = pl_number_in(row, pl_metric_column(metric));
    /* Only rows of one pool are compared, so its draw is no part of the doubt. */
    bool drawn = pl_number_in(row, "pool_low_ns") > 0;
    if (metric == PL_TIME_METRIC)
        return (pl_interval){value,
                             fmin(value, pl_number_in(row, drawn ? "pool_low_ns" : "ci_low_ns")),
                             fmax(value, pl_number_in(row, drawn ? "pool_high_ns" : "ci_high_ns"))};
    double doubt = fmax(0, pl_number_in(row, "instructions_doubt"));
    if (metric == PL_INSTRUCTIONS_METRIC)
        return (pl_interval){value, value * value / (value + doubt), value + doubt};
    double slack = *pl_text_in(row, "isa") ? SOLVER_SLACK_BYTES : PROGRAM_SLACK_BYTES;
    value = isnan(value) ? value : pl_peak_bytes_of((pl_round_total){.memory_bytes = value});
    return (pl_interval){value, value * value / (value + slack), value + slack};
}

static bool rate_figures(const rater *r, sides rows, pl_pair *pair, pl_error *error) {
    pl_metric metric = r->comparison->metric;
    pl_interval base = figure_of(rows[PL_BASE], metric), new = figure_of(rows[PL_NEW], metric);
    if (!(base.value > 0 && new.value > 0))
        return pl_fail(error, PL_BAD_INPUT,
                       "%s has no %s in one of the runs; make both with 'bench --metric %s'",
                       pair->name, metric == PL_MEMORY_METRIC ? "peak memory" : "instruction count",
                       pl_metric_name(metric));
    /* One measurement has not drifted from itself. */
    bool one = base.value == new.value &&base.low == new.low &&base.high == new.high;
    pair->ratio =
        one ? (pl_interval){1, 1, 1}
            : pl_unpaired_ratio(
                  new, base, metric == PL_TIME_METRIC ? r->drift : 0,
                  pl_confidence_among(PL_CONFIDENCE, metric == PL_TIME_METRIC ? r->pairs : 1));
    pair->samples = metric != PL_TIME_METRIC;
    pair->verdict = pl_verdict_of_ratio(pair->ratio, pair->threshold);
    return true;
}

/* What a side had taken when time ran out stands, unless its finished rounds decided. */
static void take_lag(const rater *r, sides rows, pl_pair *pair) {
    double least = pl_number_in(rows[PL_NEW], "least_ratio");
    if (pair->verdict == PL_SLOWER || pair->verdict == PL_FAILED ||
        r->comparison->metric != PL_TIME_METRIC || !(least > 1 + pair->threshold))
        return;
    pair->verdict = PL_SLOWER;
    pair->ratio = (pl_interval){least, least, INFINITY};
    pair->out_of_time = false;
    pair->detail = "";
    pl_pair_note(
        pair, "--time-limit cut the new side off, when it had taken %.3g times as long as the base",
        least);
}

static bool add_row(const rater *r, const char *name, pl_error *error) {
    static const char *const settings[] = {"isa", "allocator"};
    sides rows = {json_object_get(r->by_name[PL_BASE], name),
                  json_object_get(r->by_name[PL_NEW], name)};
    pl_metric metric = r->comparison->metric;
    pl_pair *pair = pl_comparison_add(r->comparison, name, rows[PL_BASE], rows[PL_NEW], error);
    if (!pair) return false;
    if (rows[PL_BASE] && rows[PL_NEW] && !agree(rows, "machine") && !r->machines_unknown)
        return pl_fail(error, PL_BAD_INPUT,
                       "%s was measured on different machines, '%s' and '%s', so it cannot be "
                       "rated; 'report' shows such runs side by side",
                       name, pl_text_in(rows[PL_BASE], "machine"),
                       pl_text_in(rows[PL_NEW], "machine"));
    double own = pl_number_in(rows[PL_NEW], "threshold") / 100;
    if (own >= 0 && !r->comparison->threshold_was_given) pair->threshold = own;
    bool may_cost_more = false;
    for (int side = 0; side < PL_SIDES; side++) {
        pair->figures[side] = pl_number_in(rows[side], pl_metric_column(metric));
        may_cost_more |=
            pl_number_in(rows[side], "first_run_ns") > 0 ||
            strcmp(pl_text_in(rows[side], "detail"), pl_reasons[PL_NO_LONG_ROUND].sentence) == 0;
    }
    note_details(rows, pair);
    if (both_ran(rows, pair)) {
        for (size_t i = 0; i < PL_LENGTH(settings); i++)
            if (!agree(rows, settings[i]))
                pl_pair_note(pair, "the %s went from %s to %s", settings[i],
                             pl_text_in(rows[PL_BASE], settings[i]),
                             pl_text_in(rows[PL_NEW], settings[i]));
        if (!(r->paired && metric != PL_INSTRUCTIONS_METRIC ? rate_rounds
                                                            : rate_figures)(r, rows, pair, error))
            return false;
        if (may_cost_more && pair->verdict != PL_SLOWER) pair->verdict = PL_INCONCLUSIVE;
    }
    if (r->paired) take_lag(r, rows, pair);
    return true;
}

static bool index_rows(const rater *r, const json_t *run, int side, pl_error *error) {
    const json_t *rows = json_object_get(run, "rows");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        const char *name = pl_text_in(row, r->paired ? "pair" : "name");
        if (pl_row_is_current(row) == (!r->paired || side == PL_NEW) &&
            pl_passes_filters(r->comparison->filters, name) &&
            json_object_set(r->by_name[side], name, row) != 0)
            return pl_fail_memory(error);
    }
    return true;
}

static bool rate_all(rater r, const json_t *base, const json_t *new, pl_error *error) {
    const char *name;
    json_t *row;
    for (int side = 0; side < PL_SIDES; side++) r.by_name[side] = json_object();
    bool ok = index_rows(&r, base, PL_BASE, error) && index_rows(&r, new, PL_NEW, error);
    json_object_foreach(r.by_name[PL_NEW], name, row) r.pairs +=
        has_status(row, PL_OK) && has_status(json_object_get(r.by_name[PL_BASE], name), PL_OK);
    json_object_foreach(r.by_name[PL_NEW], name, row) ok = ok && add_row(&r, name, error);
    json_object_foreach(r.by_name[PL_BASE], name, row) ok =
        ok && (json_object_get(r.by_name[PL_NEW], name) || add_row(&r, name, error));
    for (int side = 0; side < PL_SIDES; side++) json_decref(r.by_name[side]);
    return ok && (r.comparison->rows.count > 0 || pl_fail_unmatched(error, r.comparison->filters));
}

bool pl_rate_gate(const json_t *run, pl_comparison *comparison, pl_error *error) {
    const json_t *gate = json_object_get(json_object_get(run, "meta"), "gate");
    comparison->method = pl_text("%s", pl_text_in(gate, "method"));
    return rate_all((rater){.comparison = comparison, .paired = true}, run, run, error);
}

static bool is_imported(const json_t *run) {
    return json_object_get(json_object_get(run, "meta"), "imported");
}

static bool lacks_machine(const json_t *run) {
    return !is_imported(run) &&
           !*pl_text_in(json_array_get(json_object_get(run, "rows"), 0), "machine");
}

bool pl_rate_runs(json_t *const runs[PL_SIDES], double drift, pl_comparison *comparison,
                  pl_error *error) {
    if (comparison->metric == PL_TIME_METRIC)
        comparison->method = pl_text(
            "The runs were not interleaved, so each interval allows for a drift of %g%%, and "
            "more among many benchmarks. 'gate' sees far smaller changes.",
            100 * drift);
    else
        comparison->method = pl_text(
            "The runs were not interleaved, which %s not need.",
            comparison->metric == PL_MEMORY_METRIC ? "peak memory does" : "instruction counts do");
    bool unknown = is_imported(runs[PL_BASE]) != is_imported(runs[PL_NEW]) ||
                   lacks_machine(runs[PL_BASE]) || lacks_machine(runs[PL_NEW]);
    if (unknown)
        pl_remark("puzzlelab: note: one file does not name its CPU, so both are taken to come from "
                  "one kind of machine");
    return rate_all((rater){.comparison = comparison, .machines_unknown = unknown, .drift = drift},
                    runs[PL_BASE], runs[PL_NEW], error);
}
