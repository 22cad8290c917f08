/* What a user's library can keep from one call to the next: its variables, those of the libraries
 * that it brought in, and the heap blocks that it took while it was loaded and set itself up. A
 * block that it takes later is of use to it only through one of those. */
#ifndef PL_BENCH_ENGINES_WORKER_STATE_H
#define PL_BENCH_ENGINES_WORKER_STATE_H

#include "bench/engines/worker/protocol.h"
#include "support/memory.h"

typedef struct {
    uint64_t *words;
    size_t count;
    uint64_t *at_start; /* a copy; NULL if it cannot be put back */
} pl_region;

/* Start from all zeros. */
typedef struct {
    PL_ARRAY(pl_region) regions;
    size_t libraries_before;
    char *heap_start;
} pl_lasting_state;

/* Before one library is loaded, and once it is ready. */
void pl_begin_watching(pl_lasting_state *state);
void pl_note_variables(pl_lasting_state *state);

/* Around code of the user's, whose blocks then count. They change how the heap is laid out. */
void pl_open_heap(pl_lasting_state *state);
void pl_close_heap(pl_lasting_state *state);

pl_digest pl_digest_of(const pl_lasting_state *state);

/* Puts back what can be put back. Without `really` it only reads the same memory, which leaves the
 * caches as cold. */
void pl_restore(const pl_lasting_state *state, bool really);

#endif
