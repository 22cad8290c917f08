/* A loaded solution's code, with what is needed to write down any part of a call to it. */
#ifndef PL_BENCH_ENGINES_WORKER_CALLEE_H
#define PL_BENCH_ENGINES_WORKER_CALLEE_H

#include "bench/engines/worker/pointers.h"

typedef struct {
    const pl_solution *code;
    pl_caller caller;
    bool has_outputs; /* that the lab makes */
    pl_input in;
    pl_output out; /* the latest answer */
} pl_callee;

static inline bool pl_takes_pointers(const pl_callee *s) {
    return !s->code->make;
}

static inline const pl_answer_form *pl_form_of(const pl_callee *s) {
    return &s->caller.calling.form;
}

static inline bool pl_is_made_part(size_t part) {
    return part >= PL_MOST_ARGUMENTS && part < PL_PARTS;
}

/* Of each value of an instance. */
typedef struct {
    uint64_t values[PL_MOST_ARGUMENTS];
} pl_value_hashes;

/* The first takes in even those that are const, since a cast can take that away. The second takes
 * the others, and the outputs. A change to any node is one to every value that has nodes. */
pl_value_hashes pl_hash_values(const pl_callee *s, const void *made, const pl_made_nodes *nodes);
uint64_t pl_hash_writable(const pl_callee *s, const void *made, const pl_made_nodes *nodes);

/* Each replaces the latest answer: as its form has it, or as it is while that is learnt. `changed`
 * has a bit for each of the instance's values. */
void pl_write_answer(pl_callee *s, const void *made);
void pl_write_all_parts(pl_callee *s, const void *made, uint32_t changed);

#endif
