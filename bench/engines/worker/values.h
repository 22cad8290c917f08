/* A solution's values, from the text of its arguments and to that of its answer. */
#ifndef PL_BENCH_ENGINES_WORKER_VALUES_H
#define PL_BENCH_ENGINES_WORKER_VALUES_H

#include <stdio.h>

#include "bench/build/prelude/interface.h"
#include "generators/reader/record.h"

struct pl_input {
    const char *at;
    const char *arguments; /* all of them, for a message */
    pl_characters string;
    FILE *answers; /* where a complaint goes */
};

struct pl_output {
    pl_characters text;
};

extern const pl_host pl_worker_host;

static inline unsigned pl_kind_of(unsigned type) {
    return type & 15;
}
static inline unsigned pl_bytes_of(unsigned type) {
    return type >> 4 & 15;
}
static inline unsigned pl_pointers_of(unsigned type) {
    return type >> 8;
}

int64_t pl_load_whole(unsigned type, const void *item);
void pl_store_whole(unsigned type, void *item, uint64_t value);

/* Tells the driver that the solution cannot take its arguments, and ends the worker. */
_Noreturn void pl_refuse_arguments(const pl_input *in, const char *format, ...) PL_PRINTF(2);

#endif
