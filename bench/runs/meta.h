/* meta.json: how, where and with what a run was made. */
#ifndef PL_BENCH_RUNS_META_H
#define PL_BENCH_RUNS_META_H

#include <jansson.h>

#include "bench/measure/agenda.h"
#include "bench/plan/shard.h"
#include "bench/system/shell.h"

/* Raised when a reader of the old files would misread the new. */
#define PL_RUN_FORMAT_VERSION 1

/* What a run is to be. All of it is borrowed. */
typedef struct {
    char *const *command_line; /* ends at NULL */
    const char *command;       /* the one that measures */
    pl_bindings defining;      /* the options whose values the parts of a run must share */
    const pl_plan *plan;
    const pl_shard *shard;     /* with its cases; NULL for a run that is submitted */
    uint32_t submitted_shards; /* if a cluster is to fill it */
    const char *allocator;
    int cpu; /* the first that --cpu names, or -1 */
    pl_terms terms;
    bool has_step_threshold; /* from --threshold, for a run of revisions */
    double step_threshold;   /* as a share */
} pl_run_options;

/* A new object, for a run that begins now; NULL when out of memory. */
json_t *pl_describe_run(const pl_run_options *run);

void pl_meta_set_command_line(json_t *meta, char *const *command_line);

/* The run is complete once it has `ended` with all its cases. */
void pl_meta_set_progress(json_t *meta, size_t cases_finished, bool ended);
/* How many rows the case in this place of the run has. The plan does not know a command's figures,
 * so meta.json lists the cases that differ from it. Setting returns whether that changed. */
#define PL_CASE_ROWS_KEY "case_rows"
size_t pl_meta_rows(const json_t *meta, size_t place, const pl_case *c);
bool pl_meta_set_rows(json_t *meta, size_t place, const pl_case *c, size_t rows);

bool pl_meta_complete(const json_t *meta);

/* Adds when and where `sitting`, another meta.json, was made to the list under `key`. */
void pl_meta_add_sitting(json_t *meta, const char *key, const json_t *sitting);

/* "a whole run", "shard 2/5" or "a submission of 5 shards". */
const char *pl_name_part(const json_t *meta);

/* A pl_file_writer for the object. */
void pl_write_meta(const void *meta, FILE *out);

#endif
