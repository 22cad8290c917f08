/* The machine that a run is made on, as its files describe it. */
#ifndef PL_BENCH_RUNS_HOST_H
#define PL_BENCH_RUNS_HOST_H

#include <jansson.h>

/* A new object: meta.json's `machine`, with the caches and the governor of this core. */
json_t *pl_describe_machine(int cpu);

/* What machines whose times can be compared have in common: "CPU / architecture / N cores". It
 * leaves out the host name, since CI runners change theirs. "" if the description names no CPU. */
const char *pl_machine_kind(const json_t *machine);

#endif
