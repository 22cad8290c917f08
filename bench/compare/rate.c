#include "bench/compare/rate.h"

#include <math.h>

#include "bench/display/units.h"
#include "bench/statistics/looks.h"
#include "bench/statistics/overrides.h"
#include "bench/system/places.h"
#include "bench/system/remark.h"

/* How far one figure of peak memory strays, as the addresses fall: for a worker's own pages, and
 * for a whole process with its libraries. */
static const double SOLVER_SLACK_BYTES = 8 << 10, PROGRAM_SLACK_BYTES = 256 << 10;

/* A single run can lose this much to the machine. */
static const double FIRST_RUN_SLACK_NS = 0.1e9;

typedef struct {
    pl_comparison *comparison;
    const pl_saved_run *runs[PL_SIDES]; /* for a gate, its one run twice */
    json_t *places[PL_SIDES];           /* of each side's rows, by name */
    bool paired;
    bool machines_unknown; /* to be alike or not */
    double drift;
    json_t *cases; /* from each that is rated to its number of pairs */
    /* From each command to the largest factor by which a benchmark of it changed, either way, and
     * to the number of those that are new. */
    json_t *changes, *additions;
} rater;

/* One benchmark's rows. A side that lacks it has NULL. */
typedef const pl_row *const sides[PL_SIDES];

static bool has_status(const pl_row *row, pl_status_code code) {
    return row && row->status == code;
}

static bool has_failed(const pl_row *row) {
    return row && pl_counts_against(row->status);
}

static bool either_has_status(sides rows, pl_status_code code) {
    return has_status(rows[PL_BASE], code) || has_status(rows[PL_NEW], code);
}

static bool either_has_reason(sides rows, pl_reason reason) {
    for (int side = 0; side < PL_SIDES; side++)
        if (rows[side] && rows[side]->reason == reason) return true;
    return false;
}

/* `whose` names its side. Unless it skips or fails, that is said only if the other side differs. */
static void note_detail(const pl_row *row, const char *whose, bool sides_differ, pl_pair *pair) {
    /* A program's cause says how it ended, and a solver's does not. */
    bool needs_status = row->status == PL_ERROR || (has_failed(row) && row->kind == PL_SOLVER_ROW);
    bool needs_side = sides_differ || has_failed(row);
    if (row->status == PL_SKIPPED)
        pl_pair_note(pair, "%s was skipped: %s", whose, row->detail);
    else if (needs_status)
        pl_pair_note(pair, "%s: %s", whose,
                     pl_join(pl_status_name(row->status), ": ", row->detail));
    else if (*row->detail && needs_side)
        pl_pair_note(pair, "%s: %s", whose, row->detail);
    else if (*row->detail)
        pl_pair_note(pair, "%s", row->detail);
}

static void note_details(sides rows, pl_pair *pair) {
    const pl_row *base = rows[PL_BASE], *new = rows[PL_NEW];
    bool both = base != NULL && new != NULL;
    bool alike = both && strcmp(base->detail, new->detail) == 0 && base->status == new->status;
    if (alike && !has_failed(base)) {
        note_detail(new, "each side", false, pair);
        return;
    }
    for (int side = 0; side < PL_SIDES; side++)
        if (rows[side]) note_detail(rows[side], pl_side_name(side), both, pair);
}

static void note_change(const char *setting, const char *base, const char *new, pl_pair *pair) {
    if (strcmp(base, new) != 0) pl_pair_note(pair, "the %s went from %s to %s", setting, base, new);
}

/* Gives the verdicts that need no ratio. Returns whether one is wanted. */
static bool both_ran(sides rows, pl_pair *pair) {
    const pl_row *base = rows[PL_BASE], *new = rows[PL_NEW];
    if (has_failed(base) || has_failed(new)) {
        pair->verdict = PL_FAILED;
        pair->base_at_fault = !has_failed(new);
        pair->timed_out = has_status(new, PL_TIMEOUT) && has_status(base, PL_OK);
        pair->figures[PL_BASE] = pair->figures[PL_NEW] = NAN;
        return false;
    }
    bool both_skip = has_status(base, PL_SKIPPED) && has_status(new, PL_SKIPPED);
    if (!base || !new || both_skip) {
        pair->skipped = either_has_status(rows, PL_SKIPPED);
        return false;
    }
    if (either_has_status(rows, PL_SKIPPED)) {
        pair->verdict = base->status == PL_SKIPPED ? PL_ADDED : PL_REMOVED;
        return false;
    }
    if ((base->reason == PL_RUNS_FAILED) != (new->reason == PL_RUNS_FAILED)) {
        pair->verdict = PL_FAILED;
        pair->base_at_fault = base->reason == PL_RUNS_FAILED;
        return false;
    }
    if (strcmp(base->workload, new->workload) != 0) {
        pair->verdict = PL_CHANGED;
        pl_pair_note(pair, "the two sides had different input, so it has no verdict");
        return false;
    }
    pair->skipped = pair->is_process;
    pair->undecided = either_has_reason(rows, PL_TOO_QUICK);
    return !pair->skipped && !either_has_status(rows, PL_UNMEASURED);
}

/* The same for a process and all the figures that it prints. NULL if the row is no command's. */
static const char *command_of(const pl_row *row) {
    bool of_a_command = row && row->kind == PL_PROGRAM_ROW && strcmp(row->puzzle, PL_COMMAND) == 0;
    return of_a_command ? pl_text("\n%s\n%s", row->family, row->params) : NULL;
}

static const char *case_of(const rater *r, const pl_row *row) {
    if (!r->paired) return row->name;
    const char *command = command_of(row);
    return command ? command : row->pair;
}

/* A gate knows its cases before it measures, and a command's figures only then. So the chance of a
 * false alarm is shared among the cases, and each one's part among its pairs. */
static size_t pairs_beside(const rater *r, const pl_row *row) {
    size_t within = pl_place_of(r->cases, case_of(r, row));
    return json_object_size(r->cases) * (within == PL_NOWHERE ? 1 : within);
}

/* All but the rounds. A gate's baseline is its base, so a speed-up is the inverse of a ratio. */
static pl_evidence evidence_in(const rater *r, sides rows, const pl_pair *pair) {
    const pl_row *base = rows[PL_BASE], *new = rows[PL_NEW];
    pl_evidence e = {.threshold = pair->threshold,
                     .pairs = pairs_beside(r, new),
                     .base_rounding = base->rounding,
                     .new_rounding = new->rounding,
                     .lacks_control = either_has_reason(rows, PL_NO_CONTROL),
                     .slow_first_run = base->first_run_ns > 0 || new->first_run_ns > 0};
    if (!r->paired || r->comparison->metric != PL_TIME_METRIC) return e;
    e.first_calls = pl_inverse(new->first_speedup);
    e.control = 1 / new->control_speedup;
    e.first_runs =
        (new->first_run_ns - FIRST_RUN_SLACK_NS) / fmax(base->first_run_ns, base->time_ns.value);
    e.least_ratio = new->least_ratio;
    return e;
}

static void take_rating(pl_rating rating, pl_pair *pair) {
    pair->verdict = rating.verdict;
    pair->ratio = rating.ratio;
    if (rating.note) pl_pair_note(pair, "%s", rating.note);
}

static bool rate_rounds(const rater *r, sides rows, pl_pair *pair, pl_error *error) {
    size_t count = rows[PL_BASE]->rounds.count;
    if (count == 0 || count > PL_MOST_ROUNDS || count != rows[PL_NEW]->rounds.count)
        return pl_fail(error, PL_BAD_INPUT,
                       "samples.csv does not hold the rounds of %s as a gate saves them",
                       pair->name);
    bool of_memory = r->comparison->metric == PL_MEMORY_METRIC;
    double figures[PL_SIDES][PL_MOST_ROUNDS];
    pair->added_cpu_ns = 0;
    for (size_t i = 0; i < count; i++) {
        pl_saved_round base = rows[PL_BASE]->rounds.items[i];
        pl_saved_round new = rows[PL_NEW]->rounds.items[i];
        figures[PL_BASE][i] = of_memory ? base.bytes : base.ns;
        figures[PL_NEW][i] = of_memory ? new.bytes : new.ns;
        pair->added_cpu_ns += (new.cpu_ns - base.cpu_ns) / (double)count;
    }
    pl_evidence evidence = evidence_in(r, rows, pair);
    evidence.rounds = (pl_rounds){figures[PL_BASE], figures[PL_NEW], count, rows[PL_NEW]->laid_out};
    pair->samples = count;
    take_rating(pl_last_look(&evidence), pair);
    if (evidence.first_calls.value > 0)
        pl_pair_note(
            pair, "first calls changed by %s, and later ones by %s",
            pl_show_change(evidence.first_calls.value),
            pl_show_change(
                pl_estimate(figures[PL_NEW], figures[PL_BASE], count, PL_CONFIDENCE).value));
    if (count < PL_FEWEST_ROUNDS && pair->verdict == PL_INCONCLUSIVE)
        pl_pair_note(pair, "%zu round%s too few for a verdict", count,
                     count == 1 ? " is" : "s are");
    return true;
}

/* As wide below the value as above it, on a log scale. */
static pl_interval with_slack(double value, double slack) {
    return (pl_interval){value, value * value / (value + slack), value + slack};
}

/* With the interval that a figure has by itself. */
static pl_interval figure_of(const pl_row *row, pl_metric metric) {
    if (metric == PL_TIME_METRIC) return pl_time_between_runs(row);
    if (metric == PL_INSTRUCTIONS_METRIC)
        return with_slack(row->instructions, fmax(0, row->instructions_doubt));
    double bytes = row->memory_bytes;
    if (!isnan(bytes)) bytes = pl_peak_bytes_of((pl_round_total){.memory_bytes = bytes});
    return with_slack(bytes, row->kind == PL_SOLVER_ROW ? SOLVER_SLACK_BYTES : PROGRAM_SLACK_BYTES);
}

static bool is_same_interval(pl_interval a, pl_interval b) {
    return a.value == b.value && a.low == b.low && a.high == b.high;
}

static bool rate_figures(const rater *r, sides rows, pl_pair *pair, pl_error *error) {
    pl_metric metric = r->comparison->metric;
    pl_interval base = figure_of(rows[PL_BASE], metric), new = figure_of(rows[PL_NEW], metric);
    if (!(base.value > 0 && new.value > 0))
        return pl_fail(error, PL_BAD_INPUT,
                       "%s has no %s in one of the runs; make both with 'bench --metric %s'",
                       pair->name, metric == PL_MEMORY_METRIC ? "peak memory" : "instruction count",
                       pl_metric_name(metric));
    bool of_time = metric == PL_TIME_METRIC;
    double drift = of_time ? r->drift : 0;
    double confidence =
        pl_confidence_among(PL_CONFIDENCE, of_time ? pairs_beside(r, rows[PL_NEW]) : 1);
    /* One measurement has not drifted from itself. */
    pair->ratio = is_same_interval(base, new) ? (pl_interval){1, 1, 1}
                                              : pl_unpaired_ratio(new, base, drift, confidence);
    pair->samples = of_time ? 0 : 1;
    pl_rating tested = {pl_verdict_of_ratio(pair->ratio, pair->threshold), pair->ratio, NULL};
    pl_evidence evidence = evidence_in(r, rows, pair);
    pair->verdict = pl_override(tested, &evidence).verdict;
    return true;
}

static bool rate_by_ratio(const rater *r, sides rows, pl_pair *pair, pl_error *error) {
    const pl_row *base = rows[PL_BASE], *new = rows[PL_NEW];
    note_change("isa", base->isa, new->isa, pair);
    note_change("allocator", base->allocator, new->allocator, pair);
    bool by_rounds = r->paired && r->comparison->metric != PL_INSTRUCTIONS_METRIC;
    bool ok = by_rounds ? rate_rounds(r, rows, pair, error) : rate_figures(r, rows, pair, error);
    if (!ok) return false;
    double large = pl_large_slowdown(pair->threshold);
    pair->undecided = r->paired && pair->verdict == PL_INCONCLUSIVE && !(pair->ratio.high < large);
    if (pair->undecided)
        pl_pair_note(pair, "a slowdown of %g%% is not ruled out", 100 * (large - 1));
    return true;
}

/* Without a round, all that can be known is how far behind the new side was. */
static void rate_out_of_time(const rater *r, sides rows, pl_pair *pair) {
    pair->undecided = true;
    if (!rows[PL_BASE] || !rows[PL_NEW] || pair->verdict != PL_INCONCLUSIVE) return;
    pl_evidence evidence = evidence_in(r, rows, pair);
    pl_rating rating = pl_override((pl_rating){pair->verdict, pair->ratio, NULL}, &evidence);
    if (rating.verdict != PL_SLOWER) return;
    pair->undecided = false;
    pair->detail = "";
    take_rating(rating, pair);
}

static const pl_row *row_named(const rater *r, int side, const char *name) {
    size_t place = pl_place_of(r->places[side], name);
    return place == PL_NOWHERE ? NULL : &r->runs[side]->rows.items[place];
}

static double largest_change(const rater *r, const char *command) {
    return fmax(1, json_number_value(json_object_get(r->changes, command)));
}

static void tally_change(const rater *r, const char *command, const pl_pair *pair) {
    if (pair->verdict == PL_ADDED) pl_count_key(r->additions, command);
    if (pair->verdict != PL_SLOWER && pair->verdict != PL_FASTER) return;
    double factor = fmax(pair->ratio.value, 1 / pair->ratio.value);
    json_object_set_new_nocheck(r->changes, command,
                                json_real(fmax(factor, largest_change(r, command))));
}

static bool add_pair(const rater *r, const char *name, pl_error *error) {
    const pl_row *base = row_named(r, PL_BASE, name), *new = row_named(r, PL_NEW, name);
    sides rows = {base, new};
    pl_metric metric = r->comparison->metric;
    pl_pair *pair = pl_comparison_add(r->comparison, name, base != NULL, new != NULL, error);
    if (!pair) return false;
    bool both = base != NULL && new != NULL;
    bool machines_differ = both && strcmp(base->machine, new->machine) != 0;
    if (machines_differ && !r->machines_unknown)
        return pl_fail(error, PL_BAD_INPUT,
                       "%s was measured on different machines, '%s' and '%s', so it can have no "
                       "verdict; 'report' shows such runs side by side",
                       name, base->machine, new->machine);

    bool has_own_threshold = new != NULL && !isnan(new->threshold_percent);
    if (has_own_threshold && !r->comparison->threshold_was_given)
        pair->threshold = new->threshold_percent / 100;
    for (int side = 0; side < PL_SIDES; side++)
        if (rows[side]) pair->figures[side] = pl_row_figure(rows[side], metric);
    pl_describe_pair(pair, base, new);
    note_details(rows, pair);
    if (both_ran(rows, pair) && !rate_by_ratio(r, rows, pair, error)) return false;
    if (either_has_reason(rows, PL_OUT_OF_TIME)) rate_out_of_time(r, rows, pair);
    const char *command = command_of(new ? new : base);
    if (command) tally_change(r, command, pair);
    return true;
}

/* The process of a program that times itself follows its benchmarks in any way: a quicker one is
 * called, and set up, more often. So it is slower only by what they do not explain. */
static bool rate_process(const rater *r, pl_pair *pair, pl_error *error) {
    const pl_row *base = row_named(r, PL_BASE, pair->name), *new = row_named(r, PL_NEW, pair->name);
    if (!base || !new || base->status != PL_OK || new->status != PL_OK) return true;
    if (!pair->skipped) return true;
    sides rows = {base, new};
    const char *command = command_of(new);
    size_t added = pl_place_of(r->additions, command);
    double explained = (1 + PL_THRESHOLD_OF_A_PROCESS) * largest_change(r, command);
    if (added != PL_NOWHERE) explained += (double)added;
    pair->threshold = fmax(pair->threshold, round(explained) - 1);
    pl_pair rated = *pair;
    if (!rate_by_ratio(r, rows, &rated, error)) return false;
    pair->ratio = rated.ratio;
    pair->samples = rated.samples;
    if (rated.verdict != PL_SLOWER) return true;
    pair->skipped = false;
    /* Nothing bounds what a new benchmark costs to set up. */
    pair->undecided = added != PL_NOWHERE;
    if (pair->undecided) {
        pair->detail = "the whole process is far slower, and the lab cannot tell whether its new "
                       "benchmarks explain that";
    } else {
        pair->verdict = PL_SLOWER;
        pair->added_cpu_ns = rated.added_cpu_ns;
        pair->detail = "the whole process is slower by more than its benchmarks explain";
    }
    return true;
}

static void find_rows(const rater *r, int side) {
    const pl_rows *rows = &r->runs[side]->rows;
    bool wants_current = !r->paired || side == PL_NEW;
    for (size_t i = 0; i < rows->count; i++) {
        const pl_row *row = &rows->items[i];
        const char *name = r->paired ? row->pair : row->name;
        if (row->current == wants_current && pl_passes_filters(r->comparison->filters, name))
            pl_set_place(r->places[side], name, i);
    }
}

/* In the new side's order, and then those that only the base has. */
static bool add_pairs(rater *r, pl_error *error) {
    const char *name;
    json_t *place;
    json_object_foreach(r->places[PL_NEW], name, place) {
        sides rows = {row_named(r, PL_BASE, name), row_named(r, PL_NEW, name)};
        bool both_ok = has_status(rows[PL_BASE], PL_OK) && has_status(rows[PL_NEW], PL_OK);
        if (both_ok && !either_has_reason(rows, PL_TIMES_ITSELF))
            pl_count_key(r->cases, case_of(r, rows[PL_NEW]));
    }
    json_object_foreach(r->places[PL_NEW], name, place) {
        if (!add_pair(r, name, error)) return false;
    }
    json_object_foreach(r->places[PL_BASE], name, place) {
        if (!row_named(r, PL_NEW, name) && !add_pair(r, name, error)) return false;
    }
    for (size_t i = 0; i < r->comparison->rows.count; i++)
        if (!rate_process(r, &r->comparison->rows.items[i], error)) return false;
    return r->comparison->rows.count > 0 || pl_fail_unmatched(error, r->comparison->filters);
}

static bool rate_all(rater *r, pl_error *error) {
    for (int side = 0; side < PL_SIDES; side++) {
        r->places[side] = json_object();
        find_rows(r, side);
    }
    r->cases = json_object();
    r->changes = json_object();
    r->additions = json_object();
    bool ok = add_pairs(r, error);
    pl_apply_rules(r->comparison);
    json_decref(r->additions);
    json_decref(r->changes);
    json_decref(r->cases);
    for (int side = 0; side < PL_SIDES; side++) json_decref(r->places[side]);
    return ok;
}

bool pl_rate_gate(const pl_saved_run *run, pl_comparison *comparison, pl_error *error) {
    comparison->method = run->gate.method;
    rater r = {.comparison = comparison, .runs = {run, run}, .paired = true};
    return rate_all(&r, error);
}

static bool lacks_machine(const pl_saved_run *run) {
    return !run->imported && !*run->rows.items->machine;
}

bool pl_rate_runs(const pl_saved_run *base, const pl_saved_run *new, double drift,
                  pl_comparison *comparison, pl_error *error) {
    if (comparison->metric == PL_TIME_METRIC)
        comparison->method = pl_text(
            "The runs were made at different times, so each interval allows for the machine's "
            "speed to have changed by %g%% or more. 'gate' sees far smaller changes.",
            100 * drift);
    else
        comparison->method =
            pl_text("The runs were made at different times, which does not affect %s.",
                    comparison->metric == PL_MEMORY_METRIC ? "peak memory" : "instruction counts");
    bool unknown = base->imported != new->imported || lacks_machine(base) || lacks_machine(new);
    if (unknown)
        pl_remark("puzzlelab: note: one file does not name its CPU, so both are taken to come from "
                  "one kind of machine");
    rater r = {
        .comparison = comparison, .runs = {base, new}, .machines_unknown = unknown, .drift = drift};
    return rate_all(&r, error);
}
