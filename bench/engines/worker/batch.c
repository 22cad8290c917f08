#include "bench/engines/worker/batch.h"

#include <time.h>

/* Enough solves to hide the cost of stopping the clock, and few enough to stay in the cache. */
enum { AHEAD_BYTES = 64 << 10, MOST_AHEAD = 512, GRAPH_BYTES_A_STATE = 16 };

static void note_wrong(pl_benchmark_state *state, pl_batch *batch, const pl_slot *slot,
                       int32_t answer) {
    batch->wrong = true;
    batch->wrong_instance = (size_t)(slot - batch->pool->slots);
    batch->wrong_answer = answer;
    pl_skip_with_error(state, "wrong answer");
}

static void run_in_place(pl_benchmark_state *state, pl_batch *batch) {
    /* Locals, since a solver's call would otherwise force each to be loaded again. */
    const pl_kernel kernel = batch->subject->kernel;
    const char *memory = batch->pool->memory;
    const pl_slot *first = batch->pool->slots + batch->first, *end = first + batch->count;
    void *workspace = batch->workspace;
    volatile uint64_t *solves_begun = batch->solves_begun;
    uint64_t solves = 0;

    while (pl_keep_running_batch(state, batch->count)) {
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
static void run_floor(pl_benchmark_state *state, const pl_batch *batch) {
    pl_floor_fn *read = batch->subject->read;
    const pl_pool_view *pool = batch->pool;
    const pl_slot *first = pool->slots + batch->first, *end = first + batch->count;
    const pl_slot *last = pool->slots + pool->count - 1;
    const char *memory = pool->memory;
    uint64_t pool_end = (uint64_t)((const char *)pool->slots - memory), reads = 0;
    volatile uint64_t *reads_begun = batch->solves_begun;

    while (pl_keep_running_batch(state, batch->count)) {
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

/* Replaces the arguments of the calls before number `solves` by up to `most` from there on, which
 * may run over into further passes. */
static void refill(arguments *b, const pl_batch *batch, uint64_t solves, uint64_t most) {
    const pl_subject *subject = batch->subject;
    for (size_t i = 0; i < b->count; i++)
        pl_subject_release(subject, b->prepared[i],
                           batch->first + (solves - b->count + i) % batch->count);
    if (subject->solution && most > 1 && !pl_answers_can_wait(subject->solution)) most = 1;
    b->count = 0;
    for (uint64_t bytes = 0; bytes <= AHEAD_BYTES && b->count < most && b->count < MOST_AHEAD;
         b->count++) {
        const void *instance =
            pl_pool_instance(batch->pool, batch->first + (solves + b->count) % batch->count);
        b->prepared[b->count] = pl_subject_prepare(subject, instance);
        bytes += prepared_bytes(batch, instance);
    }
    if (subject->solution) pl_warm_heap(subject->solution, b->count);
}

static int64_t now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

/* Stopping the library's clock takes a system call, as long as hundreds of short calls. So it is
 * told their time, less that of reading the clock, which is taken just before. */
static void time_calls(pl_benchmark_state *state, pl_batch *batch, const arguments *b,
                       uint64_t solves) {
    enum { MOST_FOR_THE_CLOCK_NS = 200 };
    const pl_kernel kernel = batch->subject->kernel;
    volatile uint64_t *solves_begun = batch->solves_begun;
    int32_t answers[MOST_AHEAD];
    size_t count = b->count;
    now_ns();
    int64_t before = now_ns(), began = now_ns();
    for (size_t i = 0; i < count; i++) {
        *solves_begun = solves + i + 1;
        answers[i] = kernel.solve(b->prepared[i], NULL, NULL);
    }
    int64_t ended = now_ns(), own = began - before < MOST_FOR_THE_CLOCK_NS ? began - before : 0;
    pl_gb_add_time(state, (double)(ended - began - own) / 1e9);
    for (size_t i = 0; i < count && !batch->wrong; i++) {
        const pl_slot *slot = batch->pool->slots + batch->first + (solves + i) % batch->count;
        if (answers[i] != slot->answer) note_wrong(state, batch, slot, answers[i]);
    }
}

/* Where the passes are known, they are one batch of the library's, so that short ones are timed
 * together. */
static void run_on_fresh_arguments(pl_benchmark_state *state, pl_batch *batch) {
    uint64_t solves = 0, each = batch->count * (batch->passes ? batch->passes : 1);
    arguments b = {.count = 0};
    refill(&b, batch, 0, each);
    while (!batch->wrong && pl_keep_running_batch(state, each)) {
        for (uint64_t end = solves + each; solves < end && !batch->wrong;) {
            if (solves > 0) {
                pl_pause_timing(state);
                refill(&b, batch, solves, end - solves);
                pl_resume_timing(state);
            }
            time_calls(state, batch, &b, solves);
            solves += b.count;
        }
    }
    refill(&b, batch, solves, 0);
}

void pl_run_block(pl_benchmark_state *state, void *context) {
    pl_batch *batch = context;
    if (batch->subject->read)
        run_floor(state, batch);
    else if (pl_subject_needs_preparing(batch->subject))
        run_on_fresh_arguments(state, batch);
    else
        run_in_place(state, batch);
}
