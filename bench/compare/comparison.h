/* Two sides compared benchmark by benchmark, as plain data, and the rule that judges them. */
#ifndef PL_BENCH_COMPARE_COMPARISON_H
#define PL_BENCH_COMPARE_COMPARISON_H

#include "bench/options/settings.h"
#include "bench/statistics/estimates.h"

enum { PL_BASE, PL_NEW, PL_SIDES };

/* In the order in which people want to hear of them. */
typedef enum {
    PL_FAILED,
    PL_SLOWER,
    PL_INCONCLUSIVE,
    PL_CHANGED,
    PL_REMOVED,
    PL_ADDED,
    PL_FASTER,
    PL_SAME,
    PL_VERDICTS
} pl_verdict;

/* One benchmark. A figure that it lacks is NAN. */
typedef struct {
    char *name;
    pl_verdict verdict;
    double figures[PL_SIDES];
    pl_interval ratio; /* new over base */
    size_t samples;
    bool base_at_fault; /* for a failure, if the new side did not fail too */
    bool skipped;       /* by both sides */
    char detail[768];
} pl_pair;

/* Start from all zeros but for the first part, all of which is borrowed. */
typedef struct {
    const char *labels[PL_SIDES];
    bool counted;     /* figures are instructions, not nanoseconds */
    double threshold; /* as a share */
    bool strict;
    const pl_words *filters, *accepted; /* shell patterns */

    char method[512];
    PL_ARRAY(pl_pair) rows;
} pl_comparison;

const char *pl_side_name(int side);
const char *pl_verdict_name(pl_verdict verdict);

/* A change needs an interval that excludes none, and a size past the threshold. `same` needs the
 * whole interval within the threshold. */
pl_verdict pl_judge_ratio(pl_interval ratio, double threshold);

/* Whether the filters let the name in. */
bool pl_comparison_wants(const pl_comparison *comparison, const char *name);

/* Adds a row that is added or removed if only one side has it, and else still inconclusive. The
 * pointer lasts until the next is added. NULL on failure. */
pl_pair *pl_comparison_add(pl_comparison *comparison, const char *name, bool in_base, bool in_new,
                           pl_error *error);
void pl_comparison_free(pl_comparison *comparison);

/* Adds a sentence to the row's detail. */
void pl_pair_note(pl_pair *row, const char *format, ...) PL_PRINTF(2);

/* Takes in how the sides fared. Each cause is NULL if that side did not fail, or did not skip the
 * benchmark. Returns whether both ran it. */
bool pl_pair_ran(pl_pair *row, const char *const failures[PL_SIDES],
                 const char *const skips[PL_SIDES]);

/* For figures that have no noise. */
void pl_pair_count(pl_pair *row, const double counts[PL_SIDES], double threshold);

/* Whether the row would fail the comparison but for --accept, and whether it does. */
bool pl_pair_accepted(const pl_comparison *comparison, const pl_pair *row);
bool pl_pair_fails(const pl_comparison *comparison, const pl_pair *row);

/* A comparison of nothing must not pass for a clean one. */
bool pl_comparison_check_rows(const pl_comparison *comparison, pl_error *error);

size_t pl_comparison_failures(const pl_comparison *comparison);

#endif
