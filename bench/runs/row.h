/* One variant on one case, as summary.csv holds it. docs/formats.md says what each column means. */
#ifndef PL_BENCH_RUNS_ROW_H
#define PL_BENCH_RUNS_ROW_H

#include <math.h>

#include "bench/engines/engine.h"

typedef enum { PL_SOLVER_ROW, PL_PROGRAM_ROW } pl_row_kind;

/* Of a row that is not a gate's. */
enum { PL_NO_SIDE = -1 };

/* A row's figures in one round: the mean times for a call, and the peak memory. */
typedef struct {
    double ns, cpu_ns, bytes;
} pl_saved_round;

/* Start from pl_blank_row. A text that it lacks is "", and a number NAN, as are the ends of an
 * interval that too few rounds leave open. Once saved, only an ok row has figures. */
typedef struct {
    /* The columns. */
    const char *puzzle, *family, *size, *params, *seed, *workload;
    const char *solver, *isa, *allocator, *role, *build, *compiler, *commit;
    const char *name; /* what other tools, comparisons and the history call it */
    const char *pair, *figure, *label;
    int side; /* PL_BASE, PL_NEW or PL_NO_SIDE */
    pl_status_code status;
    pl_reason reason;
    const char *detail;         /* for people only */
    const char *explain_detail; /* likewise */
    bool checked, interleaved, explained;
    pl_interval time_ns, steady_ns, speedup, over_floor, first_speedup;
    double later_call_ns, control_speedup, rounding;
    double pool_low_ns, pool_high_ns, floor_ns, first_run_ns, least_ratio;
    double memory_bytes, workspace_bytes, states, instructions, instructions_doubt;
    double instances, restarts, threshold_percent;
    const char *baseline, *baseline_isa, *tied_with;
    const char *host, *machine, *metric;

    /* What loading adds. */
    pl_row_kind kind;
    bool current;  /* all are but a gate's base, and those before the last of several revisions */
    bool raced;    /* the case has this solver on another instruction set too */
    bool laid_out; /* it was timed in several layouts */
    double lost_share;               /* of its batches' wall time, to other processes; or 0 */
    PL_ARRAY(pl_saved_round) rounds; /* none if samples.csv lacks them */
    json_t *counters;                /* by name; may be NULL */
    json_t *counter_ranges;          /* likewise, as [least, greatest], where those are known */
} pl_row;

typedef PL_ARRAY(pl_row) pl_rows;

static inline double pl_row_figure(const pl_row *row, pl_metric metric) {
    if (metric == PL_INSTRUCTIONS_METRIC) return row->instructions;
    if (metric == PL_MEMORY_METRIC) return row->memory_bytes;
    return row->time_ns.value;
}

/* Its time is then a first call's, and its rounds are of later calls. */
static inline bool pl_row_remembers(const pl_row *row) {
    return row->later_call_ns > 0;
}

/* For pl_unpaired_ratio. An open interval shrinks to its value, which leaves only the drift. */
static inline pl_interval pl_time_between_runs(const pl_row *row) {
    /* Only rows of one pool are compared, so its draw is no part of the doubt. */
    bool drawn = row->pool_low_ns > 0;
    double value = row->time_ns.value;
    double low = drawn ? row->pool_low_ns : row->time_ns.low;
    double high = drawn ? row->pool_high_ns : row->time_ns.high;
    return (pl_interval){value, fmin(value, low), fmax(value, high)};
}

/* An estimate as a row holds it. */
static inline pl_interval pl_row_interval(pl_interval estimate) {
    return isinf(estimate.high) ? (pl_interval){estimate.value, NAN, NAN} : estimate;
}

#endif
