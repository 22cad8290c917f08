/* A solution's values, from the text of its arguments and to that of its answer. */
#ifndef PL_BENCH_ENGINES_WORKER_VALUES_H
#define PL_BENCH_ENGINES_WORKER_VALUES_H

#include <stdio.h>

#include "bench/build/prototype.h"
#include "generators/reader/record.h"

typedef struct pl_node pl_node;

typedef struct {
    pl_node *node;
    unsigned links;
} pl_made_node;

typedef PL_ARRAY(pl_made_node) pl_made_nodes;

struct pl_input {
    const char *at;
    const char *arguments; /* all of them, for a message */
    pl_characters string;
    pl_made_nodes nodes; /* of these arguments */
    pl_made_nodes spare;
    uint64_t allocated_nodes;
    bool names_nodes; /* by their values, as some statements do; a result is then named so too */
    FILE *answers;    /* where a complaint goes */
};

struct pl_output {
    pl_characters text;
    bool only_hashes; /* what is written, which is far quicker than spelling it */
    uint64_t hash;
    bool names_nodes;
    const char *flaw; /* what stands for an answer that cannot be written, or NULL */
};

extern const pl_host pl_worker_host;

/* The items of a list, without its brackets. */
void pl_write_items(pl_output *out, unsigned type, const void *items, size_t count);

/* As a string if they are text and that is wanted, and else as a list of numbers. */
void pl_write_bytes(pl_output *out, const char *bytes, size_t count, bool as_text);

int64_t pl_load_whole(unsigned type, const void *item);
void pl_store_whole(unsigned type, void *item, uint64_t value);

/* Tells the driver that the solution cannot take its arguments, and ends the worker. */
_Noreturn void pl_refuse_arguments(const pl_input *in, const char *format, ...) PL_PRINTF(2);

#endif
