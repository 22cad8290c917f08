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

/* Those of the calls before number `solves`. */
static void release(arguments *b, const pl_batch *batch, uint64_t solves) {
    for (size_t i = 0; i < b->count; i++)
        pl_subject_release(batch->subject, b->prepared[i],
                           batch->first + (solves - b->count + i) % batch->count);
    b->count = 0;
}

/* For up to `most` calls from number `solves` on, which may run over into further passes. */
static void prepare(arguments *b, const pl_batch *batch, uint64_t solves, uint64_t most) {
    const pl_subject *subject = batch->subject;
    if (subject->solution && !pl_answers_can_wait(subject->solution)) most = 1;
    for (uint64_t bytes = 0; bytes <= AHEAD_BYTES && b->count < most && b->count < MOST_AHEAD;
         b->count++) {
        const void *instance =
            pl_pool_instance(batch->pool, batch->first + (solves + b->count) % batch->count);
        b->prepared[b->count] = pl_subject_prepare(subject, instance);
        bytes += prepared_bytes(batch, instance);
    }
    if (subject->solution) pl_warm_heap(subject->solution, b->count);
}

/* Takes the last calls' answers, and gets ready for up to `most` more. Leaves no arguments if the
 * next calls can repeat earlier ones. */
static void refill(arguments *b, const pl_batch *batch, uint64_t solves, uint64_t most) {
    pl_loaded_solution *solution = batch->subject->solution;
    release(b, batch, solves);
    if (solution && pl_keep_arguments(solution, batch->pool)) {
        most = batch->count - solves % batch->count;
        if (most == batch->count && pl_can_repeat(solution, batch->first, batch->count)) return;
    }
    prepare(b, batch, solves, most);
}

static int64_t now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

/* Stopping the library's clock takes a system call, as long as hundreds of short calls. So it is
 * told their time, less that of reading the clock, which is taken just before. */
typedef struct {
    int64_t before, began;
} stopwatch;

static stopwatch start_watch(void) {
    now_ns();
    stopwatch watch = {.before = now_ns()};
    watch.began = now_ns();
    return watch;
}

static double seconds_on(stopwatch watch) {
    enum { MOST_FOR_THE_CLOCK_NS = 200 };
    int64_t ended = now_ns(), own = watch.began - watch.before;
    return (double)(ended - watch.began - (own < MOST_FOR_THE_CLOCK_NS ? own : 0)) / 1e9;
}

/* This and the next return how many calls they timed. */
static uint64_t time_calls(pl_benchmark_state *state, pl_batch *batch, const arguments *b,
                           uint64_t solves) {
    const pl_kernel kernel = batch->subject->kernel;
    volatile uint64_t *solves_begun = batch->solves_begun;
    int32_t answers[MOST_AHEAD];
    size_t count = b->count;
    stopwatch watch = start_watch();
    for (size_t i = 0; i < count; i++) {
        *solves_begun = solves + i + 1;
        answers[i] = kernel.solve(b->prepared[i], NULL, NULL);
    }
    pl_gb_add_time(state, seconds_on(watch));
    for (size_t i = 0; i < count && !batch->wrong; i++) {
        const pl_slot *slot = batch->pool->slots + batch->first + (solves + i) % batch->count;
        if (answers[i] != slot->answer) note_wrong(state, batch, slot, answers[i]);
    }
    return count;
}

/* If a call turns out not to repeat itself, none of them counts. */
static uint64_t time_repeats(pl_benchmark_state *state, const pl_batch *batch, uint64_t solves,
                             uint64_t calls) {
    pl_loaded_solution *solution = batch->subject->solution;
    uint64_t passes = calls / batch->count;
    *batch->solves_begun = solves;
    stopwatch watch = start_watch();
    bool agreed =
        pl_repeat_calls(solution, batch->first, batch->count, passes, batch->solves_begun);
    double seconds = seconds_on(watch);
    pl_pause_timing(state);
    size_t last = batch->first + (*batch->solves_begun - 1) % batch->count;
    agreed = pl_end_repeating(solution, last, agreed);
    pl_resume_timing(state);
    if (agreed) pl_gb_add_time(state, seconds);
    return agreed ? calls : 0;
}

/* Where the passes are known, they are one batch of the library's, so that short ones are timed
 * together. */
static void run_prepared(pl_benchmark_state *state, pl_batch *batch) {
    uint64_t solves = 0, each = batch->count * (batch->passes ? batch->passes : 1);
    arguments b = {.count = 0};
    refill(&b, batch, 0, each);
    for (bool is_ready = true; !batch->wrong && pl_keep_running_batch(state, each);) {
        for (uint64_t end = solves + each; solves < end && !batch->wrong; is_ready = false) {
            if (!is_ready) {
                pl_pause_timing(state);
                refill(&b, batch, solves, end - solves);
                pl_resume_timing(state);
            }
            solves += b.count > 0 ? time_calls(state, batch, &b, solves)
                                  : time_repeats(state, batch, solves, end - solves);
        }
    }
    release(&b, batch, solves);
}

void pl_run_block(pl_benchmark_state *state, void *context) {
    pl_batch *batch = context;
    if (batch->subject->read)
        run_floor(state, batch);
    else if (pl_subject_needs_preparing(batch->subject))
        run_prepared(state, batch);
    else
        run_in_place(state, batch);
}
