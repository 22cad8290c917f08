/* The one reader of saved runs. */
#ifndef PL_BENCH_RUNS_LOAD_H
#define PL_BENCH_RUNS_LOAD_H

#include <jansson.h>

#include "bench/runs/folder.h"
#include "bench/system/text.h"
#include "support/error.h"

/* A gate's folder holds its run in this one. */
#define PL_GATE_RUN "run"

/* The folder itself, unless it is a gate's. */
const char *pl_run_folder(const char *folder);

/* Takes a run's folder, a gate's, or another tool's JSON file. Returns a new object, or NULL with
 * the cause if the run is damaged. It holds
 *
 *   folder     the run's own
 *   meta       meta.json
 *   complete   whether the run finished
 *   rows       summary.csv, an object for each row. An empty number is null, and so is each figure
 *              of a row that is not ok. Each row also has
 *     name           what other tools, comparisons and the history call it
 *     machine        the kind of machine (pl_machine_kind)
 *     host           that machine's name
 *     raced          whether the case has this solver on another instruction set too
 *     counters       an object, from counters.csv
 *     restart_ns     the time in each round, if samples.csv has it
 *     restart_cpu_ns the CPU time in each
 *     restart_bytes  the peak memory in each
 *     laid_out       whether it was timed in several layouts
 *     lost_share     how much of its batches' wall time went to other processes */
json_t *pl_load_run(const char *path, pl_error *error);

/* Whether the row speaks for the code as it is now: all do but a gate's base, and those before the
 * last of several revisions. */
bool pl_row_is_current(const json_t *row);

bool pl_row_is_of_a_program(const json_t *row);

/* As pl_load_run, for meta.json alone, which even a run that was cut off has. */
json_t *pl_load_meta(const char *folder, pl_error *error);

#endif
