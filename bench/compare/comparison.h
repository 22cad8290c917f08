/* Two sides compared benchmark by benchmark, as plain data. */
#ifndef PL_BENCH_COMPARE_COMPARISON_H
#define PL_BENCH_COMPARE_COMPARISON_H

#include "bench/compare/counters.h"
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
    bool is_process;    /* of a program that times itself, whose benchmarks have their own rows */
    bool passes, accepted; /* the second if only --accept lets it */
    const char *detail;

    /* A text that it lacks is "". */
    const char *label;       /* the benchmark's own, or both sides' if they differ */
    const char *cause;       /* the function in which a slowdown is largest */
    const char *flame_graph; /* its file, which `detail` ends with */
    pl_counter_changes counters;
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

/* Adds what the sides' rows say of themselves. A side that lacks the benchmark has NULL. */
void pl_describe_pair(pl_pair *pair, const pl_row *base, const pl_row *new);

/* Once all have their verdicts, decides which rows pass. */
void pl_apply_rules(pl_comparison *comparison);

/* Whether it is a process whose time said nothing, and so is not counted as a benchmark. */
bool pl_pair_is_aside(const pl_pair *row);

/* For people, such as "slower, accepted". */
const char *pl_show_verdict(const pl_pair *row);

/* For qsort, of pointers to the rows of one comparison. */
int pl_worse_first(const void *left, const void *right);

/* Fails with PL_VERDICT_AGAINST if a row's verdict stands against it, or else with PL_CANNOT_RUN if
 * one is undecided or nothing was compared. */
bool pl_comparison_passes(const pl_comparison *comparison, pl_error *error);

#endif
