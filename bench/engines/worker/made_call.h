/* A call's arguments in memory, for the files that make them and read them back. */
#ifndef PL_BENCH_ENGINES_WORKER_MADE_CALL_H
#define PL_BENCH_ENGINES_WORKER_MADE_CALL_H

#include "bench/engines/worker/pointers.h"

/* A value or an output, as it was made. A solution may overwrite what it is passed. */
typedef struct {
    char *items;
    size_t length;  /* or its capacity */
    size_t written; /* of an output's items */
    const size_t *row_lengths;
    bool is_string, has_strings;
} pl_made_list;

typedef struct {
    void *memory;
    size_t bytes;
    size_t slot; /* of the value that it is part of */
    bool is_packed;
} pl_made_block;

typedef struct {
    uint64_t slots[PL_MOST_SLOTS];
    size_t input_items;
    size_t slot_in_hand; /* while blocks are made */
    PL_ARRAY(pl_made_block) blocks;
    pl_made_list lists[]; /* by slot */
} pl_made_call;

static inline size_t pl_bytes_for(unsigned type) {
    return pl_depth_of(type) ? sizeof(void *) : pl_bytes_of(type);
}

static inline void *pl_pointer_at(const void *memory) {
    void *pointer;
    memcpy(&pointer, memory, sizeof pointer);
    return pointer;
}

/* 0 if there is none. */
static inline size_t pl_slot_that_is(const pl_caller *caller, pl_passing wanted) {
    for (size_t slot = 1; slot <= caller->parameters; slot++) {
        pl_passing own = caller->calling.passings.slots[slot];
        if (own.what == wanted.what && own.of == wanted.of) return slot;
    }
    return 0;
}

static inline size_t pl_output_number(const pl_caller *caller, size_t slot) {
    return pl_part_in(caller, slot) - PL_MOST_ARGUMENTS;
}

static inline bool pl_is_made(const pl_caller *caller, size_t slot) {
    return caller->calling.passings.slots[slot].what == PL_AN_OUTPUT;
}

#endif
