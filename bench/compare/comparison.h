/* Two sides compared benchmark by benchmark, as plain data. */
#ifndef PL_BENCH_COMPARE_COMPARISON_H
#define PL_BENCH_COMPARE_COMPARISON_H

#include "bench/engines/engine.h"
#include "bench/statistics/verdict.h"

/* For the whole process of a program that times itself. A framework tries ever more calls until
 * they take long enough. So the least change in a benchmark can cost one more try, which in Go
 * makes the process 2.2 times as long. */
#define PL_THRESHOLD_OF_A_PROCESS 2.0

/* One benchmark. A figure that it lacks is NAN. */
typedef struct {
    const char *name;
    pl_verdict verdict;
    double figures[PL_SIDES];
    pl_interval ratio; /* new over base */
    double threshold;
    double added_cpu_ns; /* in a gate */
    size_t samples;
    bool base_at_fault; /* for a failure, if the new side did not fail too */
    bool timed_out;     /* the new side, and not the base */
    bool skipped;       /* by both sides, or as a time that says nothing */
    bool undecided;     /* a large slowdown is not ruled out */
    const char *detail;
} pl_pair;

/* Start from all zeros but for the first part, all of which is borrowed. */
typedef struct {
    const char *labels[PL_SIDES];
    pl_metric metric;
    double threshold;         /* as a share */
    bool threshold_was_given; /* and so overrides those of a suite */
    bool strict;
    const pl_words *filters, *accepted; /* shell patterns */

    const char *method;
    PL_ARRAY(pl_pair) rows;
} pl_comparison;

/* "ns", "instructions" or "bytes". */
const char *pl_metric_unit(pl_metric metric);

/* The file beside comparison.csv for the flame graph of the row in this place, if it has one. */
const char *pl_flame_graph_name(size_t place, const char *name);

/* Adds a row that is added or removed if only one side has it, and else still inconclusive. The
 * pointer lasts until the next is added. NULL on failure. */
pl_pair *pl_comparison_add(pl_comparison *comparison, const char *name, bool in_base, bool in_new,
                           pl_error *error);
void pl_comparison_free(pl_comparison *comparison);

/* Adds a sentence to the row's detail. */
void pl_pair_note(pl_pair *row, const char *format, ...) PL_PRINTF(2);

/* Whether only --accept lets the row pass, and whether it passes. */
bool pl_pair_accepted(const pl_comparison *comparison, const pl_pair *row);
bool pl_pair_passes(const pl_comparison *comparison, const pl_pair *row);

/* Fails with PL_VERDICT_AGAINST if a row's verdict stands against it, or else with PL_CANNOT_RUN if
 * one is undecided or nothing was compared. */
bool pl_comparison_passes(const pl_comparison *comparison, pl_error *error);

#endif
