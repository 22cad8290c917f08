/* A file in memory, for talking to another program. Nothing is left behind, however the lab ends.
 */
#ifndef PL_BENCH_SYSTEM_SCRATCH_H
#define PL_BENCH_SYSTEM_SCRATCH_H

#include <stdio.h>

#include "support/error.h"

/* All zeros is a closed one. */
typedef struct {
    FILE *stream;
    int descriptor;
    char path[48]; /* by which a child can open it; needs no quoting */
} pl_scratch;

bool pl_scratch_open(pl_scratch *scratch, pl_error *error);

/* Goes back to the start, to be read here or by a child. Fails if a write did. */
bool pl_scratch_rewind(pl_scratch *scratch, pl_error *error);

/* Makes it empty, to be written again. */
void pl_scratch_clear(pl_scratch *scratch);

/* Prints the first lines of what a child wrote, with nothing that could drive a terminal. */
void pl_scratch_show(pl_scratch *scratch, int most_lines, FILE *out);

void pl_scratch_close(pl_scratch *scratch);

#endif
