/* From what a function gave back on some instances, to the form of its answers. */
#ifndef PL_BENCH_ENGINES_WORKER_EVIDENCE_H
#define PL_BENCH_ENGINES_WORKER_EVIDENCE_H

#include "bench/engines/worker/calling.h"

/* One call. The first two are answers of PL_FORM_IS_BEING_LEARNT, by what the outputs held before.
 */
typedef struct {
    const char *on_zeros;
    const char *on_garbage; /* NULL if it was not tried, or failed */
    const char *claim;      /* a file's; may be NULL */
    size_t input_items;
} pl_observation;

typedef struct {
    PL_ARRAY(pl_observation) calls;
    const pl_checker *checker;
    bool are_drawn; /* so that a result which is always 0 is no coincidence */
    bool may_change_arguments;
    uint32_t lists;                  /* a bit for each value of an instance that is one */
    uint32_t outputs;                /* a bit for each part that the signature makes an output */
    unsigned types[PL_MOST_OUTPUTS]; /* of those that the lab made */
} pl_observations;

/* Whether more calls could change the form. */
bool pl_needs_more_evidence(const pl_observations *evidence);

/* Of the capacity that the lab passed. */
typedef enum { PL_LEAVES_ROOM, PL_FILLS_ALL_ROOM, PL_UPDATES_ALL_ROOM } pl_use_of_room;
pl_use_of_room pl_room_used_in(const pl_observations *evidence);

/* A bit for each. */
uint32_t pl_changed_arguments(const pl_observations *evidence);

/* Returns whether the function gave anything back. */
bool pl_infer_form(const pl_observations *evidence, pl_answer_form *form);

#endif
