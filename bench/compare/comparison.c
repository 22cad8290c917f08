#include "bench/compare/comparison.h"

#include <fnmatch.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

const char *pl_side_name(int side) {
    return side == PL_BASE ? "base" : "new";
}

const char *pl_verdict_name(pl_verdict verdict) {
    static const char *const names[PL_VERDICTS] = {"failed",  "slower", "inconclusive", "changed",
                                                   "removed", "added",  "faster",       "same"};
    return names[verdict];
}

pl_verdict pl_judge_ratio(pl_interval ratio, double threshold) {
    double most = 1 + threshold, least = 1 / most;
    if (ratio.low > 1 && ratio.value > most) return PL_SLOWER;
    if (ratio.high < 1 && ratio.value < least) return PL_FASTER;
    return least <= ratio.low && ratio.high <= most ? PL_SAME : PL_INCONCLUSIVE;
}

/* A name is its own pattern too, whatever brackets it has. */
static bool matches(const pl_words *patterns, const char *name) {
    for (size_t i = 0; patterns && i < patterns->count; i++)
        if (strcmp(patterns->items[i].text, name) == 0 ||
            fnmatch(patterns->items[i].text, name, 0) == 0)
            return true;
    return false;
}

bool pl_comparison_wants(const pl_comparison *comparison, const char *name) {
    return !comparison->filters || comparison->filters->count == 0 ||
           matches(comparison->filters, name);
}

pl_pair *pl_comparison_add(pl_comparison *comparison, const char *name, bool in_base, bool in_new,
                           pl_error *error) {
    char *copy = pl_reserve(&comparison->rows, 1, error) ? strdup(name) : NULL;
    if (!copy) {
        (void)pl_fail_memory(error);
        return NULL;
    }
    pl_pair *row = &comparison->rows.items[comparison->rows.count++];
    *row = (pl_pair){.name = copy,
                     .verdict = !in_base  ? PL_ADDED
                                : !in_new ? PL_REMOVED
                                          : PL_INCONCLUSIVE,
                     .figures = {NAN, NAN},
                     .ratio = {NAN, NAN, NAN}};
    return row;
}

void pl_comparison_free(pl_comparison *comparison) {
    for (size_t i = 0; i < comparison->rows.count; i++) free(comparison->rows.items[i].name);
    free(comparison->rows.items);
}

void pl_pair_note(pl_pair *row, const char *format, ...) {
    char sentence[sizeof row->detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    size_t used = strlen(row->detail);
    if (snprintf(row->detail + used, sizeof row->detail - used, "%s%s", used ? "; " : "",
                 sentence) < 0)
        row->detail[used] = '\0';
}

bool pl_pair_ran(pl_pair *row, const char *const failures[PL_SIDES],
                 const char *const skips[PL_SIDES]) {
    for (int side = 0; side < PL_SIDES; side++) {
        if (failures[side]) pl_pair_note(row, "%s: %s", pl_side_name(side), failures[side]);
        if (skips[side]) pl_pair_note(row, "%s skips it: %s", pl_side_name(side), skips[side]);
    }
    if (failures[PL_BASE] || failures[PL_NEW]) {
        row->verdict = PL_FAILED;
        row->base_at_fault = !failures[PL_NEW];
        row->figures[PL_BASE] = row->figures[PL_NEW] = NAN;
        row->ratio = (pl_interval){NAN, NAN, NAN};
    } else if (skips[PL_BASE] && skips[PL_NEW]) {
        row->skipped = true;
    } else if (row->verdict == PL_INCONCLUSIVE && (skips[PL_BASE] || skips[PL_NEW])) {
        row->verdict = skips[PL_BASE] ? PL_ADDED : PL_REMOVED;
    }
    return row->verdict == PL_INCONCLUSIVE && !row->skipped;
}

void pl_pair_count(pl_pair *row, const double counts[PL_SIDES], double threshold) {
    double ratio = counts[PL_NEW] / counts[PL_BASE];
    memcpy(row->figures, counts, sizeof row->figures);
    row->ratio = (pl_interval){ratio, ratio, ratio};
    row->samples = 1;
    row->verdict = pl_judge_ratio(row->ratio, threshold);
}

static bool stands_against(const pl_comparison *comparison, const pl_pair *row) {
    return row->verdict == PL_FAILED || row->verdict == PL_SLOWER ||
           (row->verdict == PL_INCONCLUSIVE && comparison->strict && !row->skipped);
}

/* Nobody can accept a wrong answer, but the change that mends one must be able to pass. */
bool pl_pair_accepted(const pl_comparison *comparison, const pl_pair *row) {
    return stands_against(comparison, row) && (row->verdict != PL_FAILED || row->base_at_fault) &&
           matches(comparison->accepted, row->name);
}

bool pl_pair_fails(const pl_comparison *comparison, const pl_pair *row) {
    return stands_against(comparison, row) && !pl_pair_accepted(comparison, row);
}

bool pl_comparison_check_rows(const pl_comparison *comparison, pl_error *error) {
    return comparison->rows.count > 0 ||
           pl_fail(error, PL_BAD_INPUT, "the selection matches no benchmark");
}

size_t pl_comparison_failures(const pl_comparison *comparison) {
    size_t count = 0;
    for (size_t i = 0; i < comparison->rows.count; i++)
        count += pl_pair_fails(comparison, &comparison->rows.items[i]);
    return count;
}
