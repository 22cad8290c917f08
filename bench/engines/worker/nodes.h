/* Linked lists and binary trees, from and to the judge's notation. pl_nodes.py does the same for
 * Python.
 *
 * Each node comes from malloc, since a solution may free it. For the same reason the lab never
 * does, but it uses again those of a call that freed none. */
#ifndef PL_BENCH_ENGINES_WORKER_NODES_H
#define PL_BENCH_ENGINES_WORKER_NODES_H

#include "bench/engines/worker/values.h"

/* Adds those that it makes to the input's nodes. A number names one of those by its value. Gives
 * NULL, or why the value does not suit. */
const char *pl_read_nodes(const pl_host *host, pl_input *in, unsigned type, pl_node **root);

void pl_write_nodes(const pl_host *host, pl_output *out, unsigned type, const pl_node *first);

/* Once the call's answer is written. */
void pl_reuse_nodes(pl_input *in, const pl_made_nodes *nodes);

/* Without following any link, which the solution may have spoilt. */
uint64_t pl_hash_nodes(const pl_made_nodes *nodes);

#endif
