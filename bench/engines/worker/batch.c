#include "bench/engines/worker/batch.h"

#include <math.h>
#include <time.h>

/* Enough solves to hide the cost of stopping the clock, and few enough to stay in the cache. */
enum { AHEAD_BYTES = 64 << 10, MOST_AHEAD = 512, GRAPH_BYTES_A_STATE = 16 };

/* Of an instance as text. */
enum { LARGE_BYTES = 256 << 10 };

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

/* This and time_repeats return how many calls they timed. */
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

/* Over `count` instances from the batch's number `index`. Returns the seconds, or NAN if a call did
 * not repeat itself. Call it while the library's clock is stopped. */
static double repeat(pl_benchmark_state *state, const pl_batch *batch, size_t index, size_t count,
                     uint64_t passes) {
    pl_loaded_solution *solution = batch->subject->solution;
    /* The number of calls begun tells the driver which instance is in hand. */
    uint64_t step = count == 1 ? batch->count : 1;
    uint64_t passes_begun = (*batch->solves_begun + batch->count - 1) / batch->count + 1;
    *batch->solves_begun = passes_begun * batch->count + index + 1 - step;
    pl_repetition what = {NULL, count, passes, step, batch->solves_begun};
    pl_resume_timing(state);
    stopwatch watch = start_watch();
    bool agreed = pl_repeat_calls(solution, batch->first + index, what);
    double seconds = seconds_on(watch);
    pl_pause_timing(state);
    size_t last = batch->first + (*batch->solves_begun - 1) % batch->count;
    return pl_end_repeating(solution, last, agreed) ? seconds : NAN;
}

/* Large instances would push each other out of the caches, where fresh ones are met in them. They
 * are also too long for a branch predictor to learn, so each has all its calls in a row. A call
 * must not find its own output there, though. */
static double repeat_each(pl_benchmark_state *state, const pl_batch *batch, uint64_t passes) {
    const pl_loaded_solution *solution = batch->subject->solution;
    uint64_t at_once = pl_has_made_outputs(solution) ? 1 : passes;
    double seconds = 0;
    for (size_t i = 0; i < batch->count; i++) {
        for (uint64_t done = 0; done < passes && !isnan(seconds); done += at_once) {
            pl_warm_arguments(solution, batch->first + i);
            seconds += repeat(state, batch, i, 1, at_once);
        }
    }
    return seconds;
}

static uint64_t time_repeats(pl_benchmark_state *state, const pl_batch *batch, uint64_t calls) {
    uint64_t passes = calls / batch->count;
    pl_loaded_solution *solution = batch->subject->solution;
    bool are_large =
        batch->pool->bytes / batch->pool->count > LARGE_BYTES && !pl_reads_little(solution);
    pl_pause_timing(state);
    double seconds = are_large ? repeat_each(state, batch, passes)
                               : repeat(state, batch, 0, batch->count, passes);
    pl_resume_timing(state);
    if (isnan(seconds)) return 0;
    pl_note_pace(solution, seconds / (double)calls);
    pl_gb_add_time(state, seconds);
    return calls;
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
                                  : time_repeats(state, batch, end - solves);
        }
    }
    release(&b, batch, solves);
}

/* A first call is cold, which matters less the longer it is, while making it here costs more. */
void pl_get_ready(pl_batch *batch) {
    enum { LONGEST_CALL_NS = 1000000 };
    const pl_subject *subject = batch->subject;
    int64_t called_ns = 0;
    for (size_t i = 0; i < batch->count && called_ns <= (int64_t)(i + 1) * LONGEST_CALL_NS; i++) {
        if (!subject->solution || !pl_keep_arguments(subject->solution, batch->pool)) return;
        *batch->solves_begun = i + 1;
        const void *made =
            pl_subject_prepare(subject, pl_pool_instance(batch->pool, batch->first + i));
        int64_t began = now_ns();
        subject->kernel.solve(made, NULL, NULL);
        called_ns += now_ns() - began;
        pl_subject_release(subject, made, batch->first + i);
    }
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
