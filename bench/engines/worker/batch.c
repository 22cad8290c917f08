#include "bench/engines/worker/batch.h"

/* Enough solves to hide the cost of stopping the clock, and few enough to stay in the cache. */
enum { AHEAD_BYTES = 64 << 10, MOST_AHEAD = 512, GRAPH_BYTES_A_STATE = 16 };

static void note_wrong(pl_gb_state *state, pl_batch *batch, const pl_slot *slot, int32_t answer) {
    batch->wrong = true;
    batch->wrong_instance = (size_t)(slot - batch->pool->slots);
    batch->wrong_answer = answer;
    pl_gb_fail(state, "wrong answer");
}

static void run_in_place(pl_gb_state *state, pl_batch *batch) {
    /* Locals, since a solver's call would otherwise force each to be loaded again. */
    const pl_kernel kernel = batch->subject->kernel;
    const char *memory = batch->pool->memory;
    const pl_slot *first = batch->pool->slots + batch->first, *end = first + batch->count;
    void *workspace = batch->workspace;
    volatile uint64_t *solves_begun = batch->solves_begun;
    uint64_t solves = 0;

    while (pl_gb_keep_running(state, batch->count)) {
        for (const pl_slot *slot = first; slot < end; slot++) {
            *solves_begun = ++solves;
            int32_t answer = kernel.solve(memory + slot->offset, workspace, NULL);
            if (answer == slot->answer) continue;
            note_wrong(state, batch, slot, answer);
            return;
        }
    }
}

/* An instance fills whole cache lines, up to the next one or to the slots. */
static void run_floor(pl_gb_state *state, const pl_batch *batch) {
    pl_floor_fn *read = batch->subject->read;
    const pl_pool_view *pool = batch->pool;
    const pl_slot *first = pool->slots + batch->first, *end = first + batch->count;
    const pl_slot *last = pool->slots + pool->count - 1;
    const char *memory = pool->memory;
    uint64_t pool_end = (uint64_t)((const char *)pool->slots - memory), reads = 0;
    volatile uint64_t *reads_begun = batch->solves_begun;

    while (pl_gb_keep_running(state, batch->count)) {
        for (const pl_slot *slot = first; slot < end; slot++) {
            *reads_begun = ++reads;
            read(memory + slot->offset, (slot < last ? slot[1].offset : pool_end) - slot->offset);
        }
    }
}

typedef struct {
    const void *prepared[MOST_AHEAD];
    size_t count;
} arguments;

/* Roughly. A graph grows with the states, however short the instance is. */
static uint64_t prepared_bytes(const pl_batch *batch, const void *instance) {
    const pl_puzzle *puzzle = batch->subject->puzzle;
    return batch->subject->preparation
               ? GRAPH_BYTES_A_STATE * puzzle->states(puzzle->size(instance))
               : batch->pool->bytes / batch->pool->count;
}

/* Replaces the arguments by up to `most` solves from number `solves` on, which may run over into
 * further passes. */
static void refill(arguments *b, const pl_batch *batch, uint64_t solves, uint64_t most) {
    while (b->count > 0) pl_subject_release(batch->subject, b->prepared[--b->count]);
    for (uint64_t bytes = 0; bytes <= AHEAD_BYTES && b->count < most && b->count < MOST_AHEAD;
         b->count++) {
        const void *instance =
            pl_pool_instance(batch->pool, batch->first + (solves + b->count) % batch->count);
        b->prepared[b->count] = pl_subject_prepare(batch->subject, instance);
        bytes += prepared_bytes(batch, instance);
    }
}

static void run_on_fresh_arguments(pl_gb_state *state, pl_batch *batch) {
    const pl_slot *first = batch->pool->slots + batch->first, *end = first + batch->count;
    uint64_t solves = 0, total = batch->passes ? batch->passes * batch->count : UINT64_MAX;
    arguments b = {.count = 0};
    size_t next = 0;
    refill(&b, batch, 0, total);
    while (!batch->wrong && pl_gb_keep_running(state, batch->count)) {
        for (const pl_slot *slot = first; slot < end && !batch->wrong; slot++) {
            if (next == b.count) {
                pl_gb_pause(state);
                refill(&b, batch, solves, total - solves);
                next = 0;
                pl_gb_resume(state);
            }
            *batch->solves_begun = ++solves;
            int32_t answer = batch->subject->kernel.solve(b.prepared[next++], NULL, NULL);
            if (answer != slot->answer) note_wrong(state, batch, slot, answer);
        }
    }
    refill(&b, batch, 0, 0);
}

void pl_run_block(pl_gb_state *state, void *context) {
    pl_batch *batch = context;
    if (batch->subject->read)
        run_floor(state, batch);
    else if (pl_subject_needs_preparing(batch->subject))
        run_on_fresh_arguments(state, batch);
    else
        run_in_place(state, batch);
}
