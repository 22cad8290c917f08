/* The room that the lab makes for a function's output. All calls share it, one after another. */
#ifndef PL_BENCH_ENGINES_WORKER_OUTPUTS_H
#define PL_BENCH_ENGINES_WORKER_OUTPUTS_H

#include "bench/engines/worker/values.h"

/* Start from all zeros. */
typedef struct {
    unsigned char *bytes; /* which end at a guard page */
    size_t size;
    size_t dirty; /* beyond this many, all hold the fill */
} pl_room;

/* Before a call: gives at least `size` bytes that all hold the fill. What it gave earlier stays
 * valid. */
void *pl_clear_room(pl_room *room, size_t size, uint8_t fill);

/* After it: the bytes up to the last that differs from the fill. */
size_t pl_bytes_written(pl_room *room, uint8_t fill);

typedef struct {
    const void *items;
    unsigned type;  /* of one */
    size_t written; /* as far as the fill tells */
    size_t capacity;
    size_t input_items;
    int64_t count; /* if its form says that it has one */
} pl_filled_output;

void pl_write_output(pl_output *out, const pl_filled_output *filled, const pl_output_form *form);

#endif
