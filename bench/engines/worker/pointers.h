/* A call's arguments as C takes them: pointers, lengths and outputs, each in its slot. */
#ifndef PL_BENCH_ENGINES_WORKER_POINTERS_H
#define PL_BENCH_ENGINES_WORKER_POINTERS_H

#include "bench/engines/worker/calling.h"
#include "bench/engines/worker/outputs.h"

/* One solution's. Start with no rooms. */
typedef struct {
    const unsigned *types; /* by slot */
    unsigned parameters;
    pl_calling calling;
    pl_room rooms[PL_MOST_OUTPUTS];

    /* While arguments are kept, short lists lie side by side, and so take less of the cache. */
    bool packs_lists;
    char *spare;
    size_t spare_bytes;
} pl_caller;

/* What the solution's `call` takes. Only the latest can be called while its outputs are clean. */
void *pl_make_pointers(pl_caller *caller, pl_input *in);

/* The part of an answer that a parameter is, or PL_PARTS for none. */
size_t pl_part_in(const pl_caller *caller, size_t slot);

/* Right after the call: finds how far each output was written. */
void pl_measure_outputs(pl_caller *caller, void *made);

/* Fills again what that call wrote. */
void pl_unwrite_outputs(const pl_caller *caller, const void *made);

/* The result, a value of the instance, or an output, as it is now. */
void pl_write_slot(const pl_caller *caller, const pl_input *in, pl_output *out, const void *made,
                   size_t slot);

/* The list or string that was returned, and its first row; each NULL if there is none, or if it is
 * the lab's own. They are never freed, since they need not come from malloc. */
void pl_returned_memory(const pl_caller *caller, const void *made, const void *memory[2]);

void pl_drop_pointers(void *made);

#endif
