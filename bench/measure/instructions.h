/* Instruction counts from callgrind. They repeat exactly on any machine's worst day, and are blind
 * to caches and branches. */
#ifndef PL_BENCH_MEASURE_INSTRUCTIONS_H
#define PL_BENCH_MEASURE_INSTRUCTIONS_H

#include "bench/measure/race.h"

bool pl_need_callgrind(pl_error *error);

/* The mean for a solve over the first `instances` of a prepared case, for a variant that has
 * passed its check. */
bool pl_count_solves(const pl_case *c, const pl_variant *variant, uint32_t instances,
                     pl_limits limits, double *instructions, pl_error *error);

/* The same over the whole pool, for each entrant that is ok. */
bool pl_count_entrants(const pl_case *c, pl_limits limits, pl_race *race, pl_error *error);

/* For a shell command and all that it starts. */
bool pl_count_command(const char *command, double timeout_seconds, double *instructions,
                      pl_error *error);

#endif
