/* A first round looks at every benchmark, and settles only that one is the same. A change must then
 * show again in fresh samples, which the time left over pays for. Where either round hints at one
 * that was not shown, a third decides. */
#include "bench/gate/contest.h"

#include <math.h>

#include "bench/display/units.h"
#include "bench/statistics/strata.h"
#include "bench/system/machine.h"
#include "bench/system/remark.h"

/* However much the others leave, one benchmark gets no more than this many times its budget. */
static const double MOST_BUDGETS = 5;

typedef enum { FIRST, SECOND, THIRD } stage;

/* The least that a round gets. Its samples are enough to shed one, two and three at each end. */
static const struct {
    double budgets;
    uint32_t samples;
} LEAST[] = {[FIRST] = {0.4, 6}, [SECOND] = {0.6, 9}, [THIRD] = {1.5, 12}};

/* What one round measured. */
typedef struct {
    size_t samples; /* 0 if there was no such round */
    double figures[PL_SIDES];
    pl_interval ratio, widened; /* at 95%, and as sure as a verdict from this round must be */
} reading;

/* A benchmark's latest round in each set of layouts. */
typedef struct {
    reading sets[2];
} evidence;

bool pl_pairs_add(pl_pairs *pairs, const double ns[PL_SIDES], pl_error *error) {
    return pl_append(&pairs->ns[PL_BASE], ns[PL_BASE], error) &&
           pl_append(&pairs->ns[PL_NEW], ns[PL_NEW], error);
}

bool pl_round_goes_on(pl_round round, double began, size_t samples) {
    return samples < round.fewest_samples || pl_now_seconds() - began < round.seconds;
}

static bool is_change(pl_verdict verdict) {
    return verdict == PL_SLOWER || verdict == PL_FASTER;
}

/* The change that a round points to, if by at least half the threshold. */
static pl_verdict hint_of(const reading *r, double threshold) {
    double ratio = r->samples > 0 ? r->ratio.value : 1;
    return pl_judge_ratio((pl_interval){ratio, ratio, ratio}, threshold / 2);
}

static bool is_due(const pl_comparison *comparison, size_t index, const evidence *e, stage now) {
    if (comparison->rows.items[index].verdict != PL_INCONCLUSIVE || e->sets[0].samples == 0)
        return false;
    return now == SECOND || is_change(hint_of(&e->sets[0], comparison->threshold)) ||
           is_change(hint_of(&e->sets[1], comparison->threshold));
}

/* A hint from one set is put to the test in the other, and of two hints the surer. But where the
 * other set has shown no change, what is left to test is the hint itself. */
static size_t next_set(const evidence *e, double threshold) {
    if (e->sets[1].samples == 0) return 1;
    pl_interval ratios[] = {e->sets[0].ratio, e->sets[1].ratio};
    size_t hinting = is_change(hint_of(&e->sets[1], threshold));
    if (hinting && is_change(hint_of(&e->sets[0], threshold)))
        hinting = ratios[1].high / ratios[1].low < ratios[0].high / ratios[0].low;
    return pl_judge_ratio(ratios[!hinting], threshold) == PL_SAME ? hinting : !hinting;
}

static bool estimate(const pl_pairs *pairs, bool paired, double confidence, reading *r,
                     pl_error *error) {
    size_t samples = pairs->ns[PL_NEW].count;
    if (samples == 0) return true;
    double *scratch = calloc(2 * samples, sizeof *scratch);
    if (!scratch) return pl_fail_memory(error);
    *r = (reading){.samples = samples, .figures[PL_BASE] = paired ? 0 : NAN};
    pl_stratum parts[PL_LAYOUTS_IN_SET];
    pl_strata strata = {.parts = parts, .pairs = samples};
    for (const pl_pairs *own = pairs; own < pairs + PL_LAYOUTS_IN_SET && own->ns[PL_NEW].count;
         own++) {
        parts[strata.count++] = (pl_stratum){own->ns[PL_NEW].items, own->ns[PL_BASE].items};
        for (int side = !paired; side < PL_SIDES; side++) {
            memcpy(scratch, own->ns[side].items, samples * sizeof *scratch);
            r->figures[side] += pl_midmean(scratch, samples);
        }
    }
    r->ratio = r->widened = (pl_interval){NAN, NAN, NAN};
    if (paired) {
        r->ratio = pl_stratified_ratio(strata, PL_CONFIDENCE, scratch);
        r->widened = pl_stratified_ratio(strata, confidence, scratch);
    }
    free(scratch);
    return true;
}

/* Leaves `r` without samples if the round gave none. */
static bool measure(pl_contest *contest, size_t index, pl_round round, double confidence,
                    reading *r, pl_error *error) {
    const pl_pair *row = &contest->comparison->rows.items[index];
    pl_pairs pairs[PL_LAYOUTS_IN_SET] = {0};
    *r = (reading){0};
    bool ok = contest->time(contest, index, round, pairs, error) &&
              (row->verdict == PL_FAILED ||
               estimate(pairs, row->verdict != PL_ADDED, confidence, r, error));
    for (size_t layout = 0; layout < PL_LAYOUTS_IN_SET; layout++)
        for (int side = 0; side < PL_SIDES; side++) free(pairs[layout].ns[side].items);
    return ok;
}

static void report(pl_pair *row, const reading *r) {
    row->samples = r->samples;
    memcpy(row->figures, r->figures, sizeof row->figures);
    row->ratio = r->widened;
}

/* The two sets count alike, however many samples each has. */
static reading both_sets(const evidence *e) {
    const reading *a = &e->sets[0], *b = &e->sets[1];
    reading both = {.samples = a->samples + b->samples};
    for (int side = 0; side < PL_SIDES; side++)
        both.figures[side] = sqrt(a->figures[side] * b->figures[side]);
    both.ratio = both.widened = pl_mean_of_ratios(a->ratio, b->ratio);
    return both;
}

static bool look(pl_contest *contest, size_t index, evidence *e, pl_error *error) {
    pl_pair *row = &contest->comparison->rows.items[index];
    pl_round round = {LEAST[FIRST].budgets * contest->budget(contest, index), LEAST[FIRST].samples,
                      0, true};
    if (!measure(contest, index, round, PL_CONFIDENCE, &e->sets[0], error)) return false;
    if (e->sets[0].samples == 0) return true;
    report(row, &e->sets[0]);
    if (pl_judge_ratio(row->ratio, contest->comparison->threshold) == PL_SAME)
        row->verdict = PL_SAME;
    return true;
}

static bool confirm(pl_contest *contest, size_t index, pl_round round, double confidence,
                    evidence *e, pl_error *error) {
    pl_pair *row = &contest->comparison->rows.items[index];
    double threshold = contest->comparison->threshold;
    reading fresh;
    round.layout_set = next_set(e, threshold);
    if (!measure(contest, index, round, confidence, &fresh, error)) return false;
    if (row->verdict != PL_INCONCLUSIVE || fresh.samples == 0) return true;
    e->sets[round.layout_set] = fresh;

    pl_verdict shown = pl_judge_ratio(fresh.widened, threshold);
    if (shown == hint_of(&e->sets[!round.layout_set], threshold)) {
        row->verdict = shown;
        report(row, &fresh);
        return true;
    }
    reading both = both_sets(e);
    report(row, &both);
    if (pl_judge_ratio(both.ratio, threshold) == PL_SAME) row->verdict = PL_SAME;
    return true;
}

/* Says why figures that show a change got no such verdict. */
static void note_if_unconfirmed(pl_pair *row, const evidence *e, double threshold) {
    if (row->verdict == PL_INCONCLUSIVE && e->sets[1].samples > 0 &&
        is_change(pl_judge_ratio(row->ratio, threshold)))
        pl_pair_note(row, "one round read %s and another %s, which does not confirm a change",
                     pl_show_change(e->sets[0].ratio.value).text,
                     pl_show_change(e->sets[1].ratio.value).text);
}

static bool count(pl_contest *contest, size_t index, pl_error *error) {
    pl_pair *row = &contest->comparison->rows.items[index];
    double counts[PL_SIDES] = {NAN, NAN};
    if (!contest->count(contest, index, counts, error)) return false;
    row->figures[PL_NEW] = counts[PL_NEW];
    if (row->verdict == PL_INCONCLUSIVE && counts[PL_BASE] > 0)
        pl_pair_count(row, counts, contest->comparison->threshold);
    return true;
}

static bool first_round(pl_contest *contest, evidence *all, pl_error *error) {
    const pl_comparison *comparison = contest->comparison;
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const pl_pair *row = &comparison->rows.items[i];
        if (row->verdict != PL_INCONCLUSIVE && row->verdict != PL_ADDED) continue;
        pl_remark("[%zu/%zu] %s", i + 1, comparison->rows.count, row->name);
        if (!(comparison->counted ? count(contest, i, error) : look(contest, i, &all[i], error)))
            return false;
    }
    return true;
}

static bool later_round(pl_contest *contest, stage now, double spent, evidence *all,
                        pl_error *error) {
    const pl_comparison *comparison = contest->comparison;
    double left = -spent;
    size_t undecided = 0, done = 0;
    for (size_t i = 0; i < comparison->rows.count; i++) {
        if (all[i].sets[0].samples > 0) left += contest->budget(contest, i);
        undecided += is_due(comparison, i, &all[i], now);
    }
    for (size_t i = 0; i < comparison->rows.count && undecided > 0; i++) {
        if (!is_due(comparison, i, &all[i], now)) continue;
        double budget = contest->budget(contest, i);
        double seconds = fmin(fmax(left / (double)undecided, LEAST[now].budgets * budget),
                              MOST_BUDGETS * budget);
        pl_remark("[%s, %zu/%zu] %s", now == THIRD ? "once more" : "again", ++done, undecided,
                  comparison->rows.items[i].name);
        /* A second try is a second chance of a false alarm, so it is held to more. */
        double confidence =
            pl_confidence_among(now == THIRD ? 2 * comparison->rows.count : undecided);
        pl_round round = {.seconds = seconds, .fewest_samples = LEAST[now].samples};
        if (!confirm(contest, i, round, confidence, &all[i], error)) return false;
    }
    return true;
}

bool pl_hold_contest(pl_contest *contest, const pl_folder *folder, pl_error *error) {
    const pl_comparison *comparison = contest->comparison;
    evidence *all = calloc(comparison->rows.count + 1, sizeof *all);
    if (!all) return pl_fail_memory(error);
    double began = pl_now_seconds();
    bool ok = first_round(contest, all, error) &&
              later_round(contest, SECOND, pl_now_seconds() - began, all, error) &&
              later_round(contest, THIRD, pl_now_seconds() - began, all, error);
    for (size_t i = 0; i < comparison->rows.count; i++) {
        pl_pair *row = &comparison->rows.items[i];
        note_if_unconfirmed(row, &all[i], comparison->threshold);
        if (ok && folder && contest->explain && row->verdict == PL_SLOWER)
            ok = contest->explain(contest, i, folder, error);
    }
    free(all);
    return ok;
}
