/* The one reader of saved runs. */
#ifndef PL_BENCH_RUNS_LOAD_H
#define PL_BENCH_RUNS_LOAD_H

#include <jansson.h>

#include "bench/runs/folder.h"
#include "bench/runs/row.h"
#include "bench/system/text.h"
#include "support/error.h"

/* A gate's folder holds its run in this one. */
#define PL_GATE_RUN "run"

/* The folder itself, unless it is a gate's. */
const char *pl_run_folder(const char *folder);

typedef struct {
    const char *name, *subject, *date, *tags;
} pl_commit;

/* Its texts, revisions and rounds belong to the scope in which it was loaded. */
typedef struct {
    const char *folder; /* the run's own, or another tool's file */
    bool complete;
    pl_rows rows; /* at least one */
    json_t *meta; /* to pass on whole */

    /* From meta.json. A text that it lacks is "", and a number NAN. */
    bool imported, is_gate, of_revisions;
    pl_metric metric;  /* that it was asked to measure */
    const char *began; /* in UTC, to the second, so that it sorts as text */
    double began_nanosecond;
    const char *lab_commit, *checkout;
    struct {
        const char *labels[PL_SIDES], *method;
        double threshold; /* as a share */
    } gate;
    PL_ARRAY(pl_commit) revisions; /* oldest first */
    double step_threshold;         /* for those, as a share */
} pl_saved_run;

/* Takes a run's folder, a gate's, or another tool's JSON file. If the run is damaged, it fails with
 * the cause and leaves all zeros, which may be freed too. */
bool pl_load_run(const char *path, pl_saved_run *run, pl_error *error);
void pl_saved_run_free(pl_saved_run *run);

/* meta.json alone, which even a run that was cut off has. A new object, or NULL. */
json_t *pl_load_meta(const char *folder, pl_error *error);

#endif
