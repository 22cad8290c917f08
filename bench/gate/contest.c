/* A first round looks at every benchmark, and settles only that one is the same. A change must then
 * show again in fresh samples, which the time left over pays for. Where they hint at one without
 * showing it, a longer third round decides. */
#include "bench/gate/contest.h"

#include <math.h>

#include "bench/display/units.h"
#include "bench/system/machine.h"
#include "bench/system/remark.h"

static const double FIRST_ROUND_SHARE = 0.4;

/* However much the others leave, one benchmark gets no more than this many times its budget. */
static const double MOST_BUDGETS = 5;

/* Beyond the fewest for an interval, so that stray samples cannot hide a plain slowdown: one in the
 * second round, and about five in the last. */
enum { SPARE_SAMPLES = 3, LAST_SPARE_SAMPLES = 16 };

bool pl_pairs_add(pl_pairs *pairs, const double ns[PL_SIDES], pl_error *error) {
    return pl_append(&pairs->ns[PL_BASE], ns[PL_BASE], error) &&
           pl_append(&pairs->ns[PL_NEW], ns[PL_NEW], error);
}

bool pl_round_goes_on(pl_round round, double began, size_t samples) {
    return samples < round.fewest_samples || pl_now_seconds() - began < round.seconds;
}

static size_t sample_count(const pl_pairs *pairs) {
    return pairs->ns[PL_NEW].count;
}

static bool is_change(pl_finding finding) {
    return finding == PL_SLOWER || finding == PL_FASTER;
}

/* The change that the latest round points to, if by at least half the threshold. */
static pl_finding hint_of(const pl_pairs *pairs, double threshold) {
    double ratio = pairs->latest_ratio;
    return pl_judge_ratio((pl_interval){ratio, ratio, ratio}, threshold / 2);
}

static bool goes_on(const pl_comparison *comparison, size_t index, const pl_pairs *pairs,
                    bool last) {
    const pl_pairing *row = &comparison->rows.items[index];
    return row->finding == PL_INCONCLUSIVE && sample_count(&pairs[index]) > 0 &&
           (!last || is_change(hint_of(&pairs[index], comparison->threshold)));
}

/* Gives the row the figures of the samples from `first` on. */
static bool estimate(pl_pairing *row, const pl_pairs *pairs, size_t first, double confidence,
                     pl_error *error) {
    row->samples = sample_count(pairs) - first;
    double *scratch = calloc(row->samples, sizeof *scratch);
    if (!scratch) return pl_fail_memory(error);
    for (int side = row->finding == PL_ADDED; side < PL_SIDES; side++) {
        memcpy(scratch, pairs->ns[side].items + first, row->samples * sizeof *scratch);
        row->figures[side] = pl_median_interval(scratch, row->samples).value;
    }
    if (row->finding != PL_ADDED)
        row->ratio = pl_paired_ratio_within(pairs->ns[PL_NEW].items + first,
                                            pairs->ns[PL_BASE].items + first, row->samples,
                                            confidence, scratch);
    free(scratch);
    return true;
}

static bool look(pl_contest *contest, size_t index, pl_pairs *pairs, pl_error *error) {
    pl_pairing *row = &contest->comparison->rows.items[index];
    pl_round round = {FIRST_ROUND_SHARE * contest->budget(contest, index),
                      (uint32_t)pl_fewest_for(PL_CONFIDENCE), false, 0};
    if (!contest->time(contest, index, round, pairs, error)) return false;
    if (row->finding == PL_FAILED || sample_count(pairs) == 0) return true;
    if (!estimate(row, pairs, 0, PL_CONFIDENCE, error)) return false;
    pairs->latest_ratio = row->ratio.value;
    if (pl_judge_ratio(row->ratio, contest->comparison->threshold) == PL_SAME)
        row->finding = PL_SAME;
    return true;
}

static bool confirm(pl_contest *contest, size_t index, double seconds, double confidence, bool last,
                    pl_pairs *pairs, pl_error *error) {
    pl_pairing *row = &contest->comparison->rows.items[index];
    double threshold = contest->comparison->threshold, hint = pairs->latest_ratio;
    size_t earlier = sample_count(pairs);
    pl_finding hinted = hint_of(pairs, threshold);
    uint32_t spare = last ? LAST_SPARE_SAMPLES : SPARE_SAMPLES;
    pl_round round = {seconds, (uint32_t)pl_fewest_for(confidence) + spare, true, last ? 0 : 1};
    if (!contest->time(contest, index, round, pairs, error)) return false;
    if (row->finding != PL_INCONCLUSIVE || sample_count(pairs) == earlier) return true;
    if (!estimate(row, pairs, earlier, confidence, error)) return false;

    pl_interval fresh = row->ratio;
    pairs->latest_ratio = fresh.value;
    pl_finding finding = pl_judge_ratio(fresh, threshold);
    if (is_change(finding) && finding == hinted) {
        row->finding = finding;
        return true;
    }
    if (!estimate(row, pairs, 0, PL_CONFIDENCE, error)) return false;
    finding = pl_judge_ratio(row->ratio, threshold);
    if (finding == PL_SAME) row->finding = PL_SAME;
    if (is_change(finding) && (last || !is_change(hint_of(pairs, threshold))))
        pl_pairing_note(row,
                        "one round read %s, and the next %s (%s), which does not confirm a change",
                        pl_show_change(hint).text, pl_show_change(fresh.value).text,
                        pl_show_change_interval(fresh).text);
    return true;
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

static bool first_round(pl_contest *contest, pl_pairs *pairs, pl_error *error) {
    const pl_comparison *comparison = contest->comparison;
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const pl_pairing *row = &comparison->rows.items[i];
        if (row->finding != PL_INCONCLUSIVE && row->finding != PL_ADDED) continue;
        pl_remark("[%zu/%zu] %s", i + 1, comparison->rows.count, row->name);
        if (!(comparison->counted ? count(contest, i, error) : look(contest, i, &pairs[i], error)))
            return false;
    }
    return true;
}

static bool later_round(pl_contest *contest, double spent, bool last, pl_pairs *pairs,
                        pl_error *error) {
    const pl_comparison *comparison = contest->comparison;
    double left = -spent;
    size_t undecided = 0, done = 0;
    for (size_t i = 0; i < comparison->rows.count; i++) {
        if (sample_count(&pairs[i]) > 0) left += contest->budget(contest, i);
        undecided += goes_on(comparison, i, pairs, last);
    }
    for (size_t i = 0; i < comparison->rows.count && undecided > 0; i++) {
        if (!goes_on(comparison, i, pairs, last)) continue;
        double budget = contest->budget(contest, i);
        double seconds = fmin(fmax(left / (double)undecided, (1 - FIRST_ROUND_SHARE) * budget),
                              MOST_BUDGETS * budget);
        pl_remark("[%s, %zu/%zu] %s", last ? "once more" : "again", ++done, undecided,
                  comparison->rows.items[i].name);
        /* A second try is a second chance of a false alarm, so it is held to more. */
        double confidence = pl_confidence_among(last ? 2 * comparison->rows.count : undecided);
        if (!confirm(contest, i, seconds, confidence, last, &pairs[i], error)) return false;
    }
    return true;
}

bool pl_hold_contest(pl_contest *contest, const pl_folder *folder, pl_error *error) {
    const pl_comparison *comparison = contest->comparison;
    pl_pairs *pairs = calloc(comparison->rows.count + 1, sizeof *pairs);
    if (!pairs) return pl_fail_memory(error);
    double began = pl_now_seconds();
    bool ok = first_round(contest, pairs, error) &&
              later_round(contest, pl_now_seconds() - began, false, pairs, error) &&
              later_round(contest, pl_now_seconds() - began, true, pairs, error);
    for (size_t i = 0; i < comparison->rows.count; i++) {
        for (int side = 0; side < PL_SIDES; side++) free(pairs[i].ns[side].items);
        if (ok && folder && contest->explain && comparison->rows.items[i].finding == PL_SLOWER)
            ok = contest->explain(contest, i, folder, error);
    }
    free(pairs);
    return ok;
}
