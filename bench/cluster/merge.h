/* Joins shards into the run that one machine would have made: the same rows, in the same order. */
#ifndef PL_BENCH_CLUSTER_MERGE_H
#define PL_BENCH_CLUSTER_MERGE_H

#include "support/array.h"

/* `out` must be new or empty, or the submission that these shards belong to. Nothing is written
 * unless all are there and sound. A failed row is a verdict against, once the run is saved. */
bool pl_merge(char *const *folders, size_t count, const char *out, char *const *command_line,
              pl_error *error);

#endif
