/* Runs as one series for each benchmark, with its steps. */
#ifndef PL_BENCH_HISTORY_SERIES_H
#define PL_BENCH_HISTORY_SERIES_H

#include "bench/compare/comparison.h"
#include "bench/display/table.h"
#include "bench/runs/load.h"

/* One benchmark at one commit. */
typedef struct {
    pl_commit commit;
    PL_ARRAY(double) figures; /* one for each run */
    double value;             /* their median */
    double low, high;         /* for the time of a raced revision, its interval; else NAN */
    double level;             /* of its stretch between steps */
    double step;              /* that over the level before, where the two differ; else NAN */
} pl_series_point;

/* Figures that differ in any of these are never put in one series. The measurement is when a run of
 * several revisions began, and "" for any other run. */
enum {
    PL_SERIES_MACHINE,
    PL_SERIES_ISA,
    PL_SERIES_ALLOCATOR,
    PL_SERIES_WORKLOAD,
    PL_SERIES_MEASUREMENT,
    PL_SERIES_SETTINGS
};

extern const char *const pl_series_setting_names[PL_SERIES_SETTINGS];

typedef struct {
    const char *name, *settings[PL_SERIES_SETTINGS];
    pl_metric metric;
    double threshold;                 /* the least step, as a share */
    bool raced;                       /* its commits took turns in one run */
    bool times_itself;                /* it is the whole process of such a program */
    PL_ARRAY(pl_series_point) points; /* at least one, the oldest first */
} pl_series;

/* Start from all zeros. All of it belongs to the present scope, and outlasts the runs. */
typedef PL_ARRAY(pl_series) pl_series_list;

/* Both add to `all`. `rules` gives the metric, threshold and filters. The first is for a run of
 * several revisions. The second is for all the runs in a store, where finding none is an error. */
void pl_revision_series(const pl_saved_run *run, const pl_comparison *rules, pl_series_list *all);
bool pl_history_series(const char *store, const pl_comparison *rules, pl_series_list *all,
                       pl_error *error);

/* CSV has every point. A table has every step, and each series that has none. */
void pl_print_series(const pl_series_list *all, pl_format format, FILE *out);

#endif
