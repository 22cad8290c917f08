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

/* What is known of one benchmark. */
typedef struct {
    pl_pairs pairs[PL_LAYOUTS_IN_SET];
    double readings[2]; /* the ratio that the latest round in each set of layouts gave */
} evidence;

bool pl_pairs_add(pl_pairs *pairs, const double ns[PL_SIDES], pl_error *error) {
    return pl_append(&pairs->ns[PL_BASE], ns[PL_BASE], error) &&
           pl_append(&pairs->ns[PL_NEW], ns[PL_NEW], error);
}

size_t pl_pairs_count(const pl_pairs *pairs) {
    return pairs->ns[PL_NEW].count;
}

bool pl_round_goes_on(pl_round round, double began, size_t samples) {
    return samples < round.fewest_samples || pl_now_seconds() - began < round.seconds;
}

static bool is_change(pl_finding finding) {
    return finding == PL_SLOWER || finding == PL_FASTER;
}

/* The change that a reading points to, if by at least half the threshold. */
static pl_finding hint_of(double reading, double threshold) {
    return pl_judge_ratio((pl_interval){reading, reading, reading}, threshold / 2);
}

static bool is_due(const pl_comparison *comparison, size_t index, const evidence *e, stage now) {
    if (comparison->rows.items[index].finding != PL_INCONCLUSIVE || pl_pairs_count(e->pairs) == 0)
        return false;
    return now == SECOND || is_change(hint_of(e->readings[0], comparison->threshold)) ||
           is_change(hint_of(e->readings[1], comparison->threshold));
}

/* Gives the row the figures of the samples from `first` on. */
static bool estimate(pl_pairing *row, const evidence *e, size_t first, double confidence,
                     pl_error *error) {
    row->samples = pl_pairs_count(e->pairs) - first;
    double *scratch = calloc(row->samples, sizeof *scratch);
    if (!scratch) return pl_fail_memory(error);
    pl_stratum strata[PL_LAYOUTS_IN_SET];
    size_t count = 0;
    for (; count < PL_LAYOUTS_IN_SET && pl_pairs_count(&e->pairs[count]) > 0; count++)
        strata[count] = (pl_stratum){e->pairs[count].ns[PL_NEW].items + first,
                                     e->pairs[count].ns[PL_BASE].items + first, row->samples};
    for (int side = row->finding == PL_ADDED; side < PL_SIDES; side++) {
        row->figures[side] = 0;
        for (size_t i = 0; i < count; i++) {
            memcpy(scratch, e->pairs[i].ns[side].items + first, row->samples * sizeof *scratch);
            row->figures[side] += pl_midmean(scratch, row->samples);
        }
    }
    if (row->finding != PL_ADDED)
        row->ratio = pl_stratified_ratio(strata, count, confidence, scratch);
    free(scratch);
    return true;
}

static bool look(pl_contest *contest, size_t index, evidence *e, pl_error *error) {
    pl_pairing *row = &contest->comparison->rows.items[index];
    pl_round round = {LEAST[FIRST].budgets * contest->budget(contest, index), LEAST[FIRST].samples,
                      0};
    if (!contest->time(contest, index, round, e->pairs, error)) return false;
    if (row->finding == PL_FAILED || pl_pairs_count(e->pairs) == 0) return true;
    if (!estimate(row, e, 0, PL_CONFIDENCE, error)) return false;
    e->readings[0] = row->ratio.value;
    e->readings[1] = 1;
    if (pl_judge_ratio(row->ratio, contest->comparison->threshold) == PL_SAME)
        row->finding = PL_SAME;
    return true;
}

/* A hint from one set of layouts is put to the test in the other. */
static bool confirm(pl_contest *contest, size_t index, pl_round round, double confidence,
                    evidence *e, pl_error *error) {
    pl_pairing *row = &contest->comparison->rows.items[index];
    double threshold = contest->comparison->threshold;
    size_t earlier = pl_pairs_count(e->pairs);
    round.layout_set = !is_change(hint_of(e->readings[1], threshold));
    if (!contest->time(contest, index, round, e->pairs, error)) return false;
    if (row->finding != PL_INCONCLUSIVE || pl_pairs_count(e->pairs) == earlier) return true;
    if (!estimate(row, e, earlier, confidence, error)) return false;

    e->readings[round.layout_set] = row->ratio.value;
    pl_finding finding = pl_judge_ratio(row->ratio, threshold);
    if (is_change(finding) && finding == hint_of(e->readings[!round.layout_set], threshold)) {
        row->finding = finding;
        return true;
    }
    if (!estimate(row, e, 0, PL_CONFIDENCE, error)) return false;
    if (pl_judge_ratio(row->ratio, threshold) == PL_SAME) row->finding = PL_SAME;
    return true;
}

/* Or a reader would wonder why figures that show a change got no such verdict. */
static void note_if_unconfirmed(pl_pairing *row, const evidence *e, double threshold) {
    if (row->finding == PL_INCONCLUSIVE && pl_pairs_count(e->pairs) > 0 &&
        is_change(pl_judge_ratio(row->ratio, threshold)))
        pl_pairing_note(row, "its rounds read %s and %s, too far apart or too unsure to confirm it",
                        pl_show_change(e->readings[0]).text, pl_show_change(e->readings[1]).text);
}

static bool count(pl_contest *contest, size_t index, pl_error *error) {
    pl_pairing *row = &contest->comparison->rows.items[index];
    double counts[PL_SIDES] = {NAN, NAN};
    if (!contest->count(contest, index, counts, error)) return false;
    row->figures[PL_NEW] = counts[PL_NEW];
    if (row->finding == PL_INCONCLUSIVE && counts[PL_BASE] > 0)
        pl_pairing_count(row, counts, contest->comparison->threshold);
    return true;
}

static bool first_round(pl_contest *contest, evidence *all, pl_error *error) {
    const pl_comparison *comparison = contest->comparison;
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const pl_pairing *row = &comparison->rows.items[i];
        if (row->finding != PL_INCONCLUSIVE && row->finding != PL_ADDED) continue;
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
        if (pl_pairs_count(all[i].pairs) > 0) left += contest->budget(contest, i);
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
        pl_pairing *row = &comparison->rows.items[i];
        note_if_unconfirmed(row, &all[i], comparison->threshold);
        for (size_t layout = 0; layout < PL_LAYOUTS_IN_SET; layout++)
            for (int side = 0; side < PL_SIDES; side++) free(all[i].pairs[layout].ns[side].items);
        if (ok && folder && contest->explain && row->finding == PL_SLOWER)
            ok = contest->explain(contest, i, folder, error);
    }
    free(all);
    return ok;
}
