/* The memory of a search that does not know how many states there are: a hash set of the states
 * seen and a queue of those to visit, both growing as they fill.
 *
 * The set probes linearly from a Fibonacci hash and is kept at most half full. */
#ifndef PL_SOLVERS_COMMON_HASH_QUEUE_H
#define PL_SOLVERS_COMMON_HASH_QUEUE_H

#include <stdlib.h>

#include "solvers/solver.h"

/* Start from all zeros. After a failed allocation, `failed` is set and nothing more is added. */
typedef struct {
    uint32_t *slots; /* a state plus one; zero is an empty slot */
    uint32_t *queue;
    uint32_t slot_bits, room, seen, queued;
    bool failed;
} pl_hash_queue;

static inline uint32_t *pl_hash_slot(uint32_t *slots, uint32_t slot_bits, uint32_t key) {
    uint32_t mask = (UINT32_C(1) << slot_bits) - 1;
    uint32_t at = key * UINT32_C(0x9e3779b9) >> (32 - slot_bits);
    while (slots[at] && slots[at] != key) at = (at + 1) & mask;
    return &slots[at];
}

static inline bool pl_hash_queue_grow(pl_hash_queue *search) {
    uint32_t slot_bits = search->room ? search->slot_bits + 1 : 8;
    uint32_t room = UINT32_C(1) << (slot_bits - 1);
    uint32_t *queue = realloc(search->queue, room * sizeof *queue);
    if (queue) search->queue = queue;
    uint32_t *slots = queue ? calloc(room, 2 * sizeof *slots) : NULL;
    if (!slots) {
        search->failed = true;
        return false;
    }
    for (uint32_t at = 0; at < 2 * search->room; at++)
        if (search->slots[at])
            *pl_hash_slot(slots, slot_bits, search->slots[at]) = search->slots[at];
    free(search->slots);
    search->slots = slots;
    search->slot_bits = slot_bits;
    search->room = room;
    return true;
}

/* Adds the state to the set alone, and returns whether it was new. */
static inline bool pl_hash_queue_mark(pl_hash_queue *search, uint32_t state) {
    if (search->seen == search->room && !pl_hash_queue_grow(search)) return false;
    uint32_t *slot = pl_hash_slot(search->slots, search->slot_bits, state + 1);
    if (*slot) return false;
    *slot = state + 1;
    search->seen++;
    return true;
}

/* Queues the state if it is new, and returns whether it was. */
static inline bool pl_hash_queue_offer(pl_hash_queue *search, uint32_t state) {
    if (!pl_hash_queue_mark(search, state)) return false;
    search->queue[search->queued++] = state;
    return true;
}

/* Frees the memory, and returns the search's answer unless an allocation failed on the way. */
static inline int32_t pl_hash_queue_finish(pl_hash_queue *search, int32_t answer,
                                           uint64_t *states) {
    free(search->slots);
    free(search->queue);
    if (states) *states = search->queued;
    return search->failed ? PL_OUT_OF_MEMORY : answer;
}

#endif
