#include "bench/engines/worker/block.h"

/* Enough solves to hide the cost of stopping the clock, and few enough to stay in the cache. */
enum { BATCH_BYTES = 64 << 10, MOST_IN_BATCH = 512, GRAPH_BYTES_A_STATE = 16 };

static void note_wrong(pl_gb_state *state, pl_block *block, const pl_slot *slot, int32_t answer) {
    block->wrong = true;
    block->wrong_instance = (size_t)(slot - block->pool->slots);
    block->wrong_answer = answer;
    pl_gb_fail(state, "wrong answer");
}

static void run_in_place(pl_gb_state *state, pl_block *block) {
    /* Locals, since a solver's call would otherwise force each to be loaded again. */
    const pl_kernel kernel = block->subject->kernel;
    const char *memory = block->pool->memory;
    const pl_slot *first = block->pool->slots + block->first, *end = first + block->count;
    void *workspace = block->workspace;
    volatile uint64_t *solves_begun = block->solves_begun;
    uint64_t solves = 0;

    while (pl_gb_keep_running(state, block->count)) {
        for (const pl_slot *slot = first; slot < end; slot++) {
            *solves_begun = ++solves;
            int32_t answer = kernel.solve(memory + slot->offset, workspace, NULL);
            if (answer == slot->answer) continue;
            note_wrong(state, block, slot, answer);
            return;
        }
    }
}

/* An instance fills whole cache lines, up to the next one or to the slots. */
static void run_floor(pl_gb_state *state, const pl_block *block) {
    pl_floor_fn *read = block->subject->read;
    const pl_pool_view *pool = block->pool;
    const pl_slot *first = pool->slots + block->first, *end = first + block->count;
    const pl_slot *last = pool->slots + pool->count - 1;
    const char *memory = pool->memory;
    uint64_t pool_end = (uint64_t)((const char *)pool->slots - memory), reads = 0;
    volatile uint64_t *reads_begun = block->solves_begun;

    while (pl_gb_keep_running(state, block->count)) {
        for (const pl_slot *slot = first; slot < end; slot++) {
            *reads_begun = ++reads;
            read(memory + slot->offset, (slot < last ? slot[1].offset : pool_end) - slot->offset);
        }
    }
}

typedef struct {
    const void *prepared[MOST_IN_BATCH];
    size_t count;
} batch;

/* Roughly. A graph grows with the states, however short the instance is. */
static uint64_t prepared_bytes(const pl_block *block, const void *instance) {
    const pl_puzzle *puzzle = block->subject->puzzle;
    return block->subject->preparation
               ? GRAPH_BYTES_A_STATE * puzzle->states(puzzle->size(instance))
               : block->pool->bytes / block->pool->count;
}

/* Replaces the batch by up to `most` solves from number `solves` on, which may run over into
 * further passes. */
static void refill(batch *b, const pl_block *block, uint64_t solves, uint64_t most) {
    while (b->count > 0) pl_subject_release(block->subject, b->prepared[--b->count]);
    for (uint64_t bytes = 0; bytes <= BATCH_BYTES && b->count < most && b->count < MOST_IN_BATCH;
         b->count++) {
        const void *instance =
            pl_pool_instance(block->pool, block->first + (solves + b->count) % block->count);
        b->prepared[b->count] = pl_subject_prepare(block->subject, instance);
        bytes += prepared_bytes(block, instance);
    }
}

static void run_on_fresh_arguments(pl_gb_state *state, pl_block *block) {
    const pl_slot *first = block->pool->slots + block->first, *end = first + block->count;
    uint64_t solves = 0, total = block->passes ? block->passes * block->count : UINT64_MAX;
    batch b = {.count = 0};
    size_t next = 0;
    refill(&b, block, 0, total);
    while (!block->wrong && pl_gb_keep_running(state, block->count)) {
        for (const pl_slot *slot = first; slot < end && !block->wrong; slot++) {
            if (next == b.count) {
                pl_gb_pause(state);
                refill(&b, block, solves, total - solves);
                next = 0;
                pl_gb_resume(state);
            }
            *block->solves_begun = ++solves;
            int32_t answer = block->subject->kernel.solve(b.prepared[next++], NULL, NULL);
            if (answer != slot->answer) note_wrong(state, block, slot, answer);
        }
    }
    refill(&b, block, 0, 0);
}

void pl_run_block(pl_gb_state *state, void *context) {
    pl_block *block = context;
    if (block->subject->read)
        run_floor(state, block);
    else if (pl_subject_needs_preparing(block->subject))
        run_on_fresh_arguments(state, block);
    else
        run_in_place(state, block);
}
