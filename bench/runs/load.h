/* The one reader of saved runs. */
#ifndef PL_BENCH_RUNS_LOAD_H
#define PL_BENCH_RUNS_LOAD_H

#include <jansson.h>

#include "generators/support/error.h"

/* Returns a new object, or NULL with the cause if the run is damaged. It holds
 *
 *   folder     the path given
 *   meta       meta.json
 *   complete   whether the run finished
 *   rows       summary.csv, an object for each row. An empty number is null, and so is each figure
 *              of a row that is not ok. Each row also has
 *     machine     the kind of machine (pl_machine_kind), from its own column or else meta.json
 *     host        that machine's name, likewise
 *     raced       whether the case has this solver on another instruction set too
 *     restart_ns  the time in each restart, if samples.csv has it
 *     lost_share  how much of its blocks' wall time went to other processes */
json_t *pl_load_run(const char *folder, pl_error *error);

/* The same for meta.json alone, which even a run that was cut off has. */
json_t *pl_load_meta(const char *folder, pl_error *error);

/* "" and NAN where the key is absent or null. */
const char *pl_text_in(const json_t *object, const char *key);
double pl_number_in(const json_t *object, const char *key);

#endif
