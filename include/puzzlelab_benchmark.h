/* Google Benchmark, for C.
 *
 *     static void lookup(pl_benchmark_state *state) {
 *         table *t = filled(pl_range(state));
 *         while (pl_keep_running(state)) pl_do_not_optimize(find(t, 42));
 *         pl_set_items_processed(state, pl_iterations(state));
 *     }
 *     PL_BENCHMARK(lookup, 1000, 100000);
 *
 * `puzzlelab bench --gbench tables.c` builds and runs such a file. Linked with
 * `pkg-config puzzlelab-benchmark`, it is an ordinary Google Benchmark program, `main` included.
 * This header is C11 and C++11, for gcc and clang.
 */
#ifndef PUZZLELAB_BENCHMARK_H
#define PUZZLELAB_BENCHMARK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* PL_BENCHMARK(function, size...) registers `void function(pl_benchmark_state *)`, once for each
 * size, or once if there is none. The function is called many times, set-up and all. */
#define PL_BENCHMARK(...) PL_GB_REGISTER(__VA_ARGS__, 0)

/* Makes the compiler compute a value that nothing else uses, and treat memory as read and changed.
 * Given a pointer, that includes what it points to. A struct is copied, so give a large one's
 * address. */
#define pl_do_not_optimize(...)                                                                    \
    __extension__({                                                                                \
        PL_GB_AUTO pl_gb_value = ((void)0, (__VA_ARGS__)); /* the comma lets in a bit-field */     \
        __asm__ __volatile__("" : : "r,m"(pl_gb_value) : "memory");                                \
    })

/* Makes the compiler finish its writes to any memory that pl_do_not_optimize has been shown. */
static inline void pl_clobber_memory(void) {
    __asm__ __volatile__("" : : : "memory");
}

/* Names with `gb` in them, and the members of a state, are for this header's own use. The functions
 * below are inline and hand the library only its own part, so that a state's address goes nowhere
 * and the compiler can count the iterations in a register. */
typedef struct pl_gb_state pl_gb_state;

typedef struct {
    pl_gb_state *library;
    uint64_t wanted, left; /* iterations */
    size_t size;
    bool has_size, ended;
} pl_benchmark_state;

/* A gate's callgrind finds the first three by name, in other builds of the lab too. */
bool pl_gb_keep_running(pl_gb_state *state, uint64_t iterations);
void pl_gb_pause(pl_gb_state *state);
void pl_gb_resume(pl_gb_state *state);
uint64_t pl_gb_iterations(pl_gb_state *state);
void pl_gb_set_items(pl_gb_state *state, uint64_t items);
void pl_gb_set_bytes(pl_gb_state *state, uint64_t bytes);
void pl_gb_set_counter(pl_gb_state *state, const char *name, double value);
void pl_gb_set_label(pl_gb_state *state, const char *label);
void pl_gb_fail(pl_gb_state *state, const char *message);
void pl_gb_register(const char *name, void (*function)(pl_benchmark_state *), const size_t *sizes,
                    size_t count);

/* In place of pl_keep_running, for a loop whose body does this many iterations, at least 1. */
static inline bool pl_keep_running_batch(pl_benchmark_state *state, uint64_t iterations) {
    state->ended = state->ended || !pl_gb_keep_running(state->library, iterations);
    return !state->ended;
}

/* Whether to do one more iteration. The clock runs from the first call to the one that returns
 * false, which a benchmark must reach unless it calls pl_skip_with_error. It costs about a
 * cycle, but several in a helper that is not inlined into the benchmark. */
static inline bool pl_keep_running(pl_benchmark_state *state) {
    if (__builtin_expect(state->left == 0, 0)) {
        if (!pl_keep_running_batch(state, state->wanted)) return false;
        state->left = state->wanted;
    }
    state->left--;
    return true;
}

/* How many have begun. */
static inline uint64_t pl_iterations(const pl_benchmark_state *state) {
    return pl_gb_iterations(state->library) - state->left;
}

/* Reports the message in place of a time, and ends the loop. */
static inline void pl_skip_with_error(pl_benchmark_state *state, const char *message) {
    pl_gb_fail(state->library, message);
    state->left = 0;
    state->ended = true;
}

/* This run's size. A benchmark that has none fails, and gets 1 to finish its set-up with. */
static inline size_t pl_range(pl_benchmark_state *state) {
    if (state->has_size) return state->size;
    pl_skip_with_error(state, "pl_range needs sizes, as in PL_BENCHMARK(function, 10, 1000)");
    return 1;
}

/* Within the loop, what lies between these two is not timed. They cost system calls, which are. */
static inline void pl_pause_timing(pl_benchmark_state *state) {
    if (!state->ended) pl_gb_pause(state->library);
}

static inline void pl_resume_timing(pl_benchmark_state *state) {
    if (!state->ended) pl_gb_resume(state->library);
}

/* Totals over all iterations, reported as items_per_second and bytes_per_second. */
static inline void pl_set_items_processed(pl_benchmark_state *state, uint64_t items) {
    pl_gb_set_items(state->library, items);
}

static inline void pl_set_bytes_processed(pl_benchmark_state *state, uint64_t bytes) {
    pl_gb_set_bytes(state->library, bytes);
}

/* A figure and a text to report beside the time, as they are. The strings are copied. */
static inline void pl_set_counter(pl_benchmark_state *state, const char *name, double value) {
    pl_gb_set_counter(state->library, name, value);
}

static inline void pl_set_label(pl_benchmark_state *state, const char *label) {
    pl_gb_set_label(state->library, label);
}

#ifdef __cplusplus
}
#define PL_GB_AUTO auto
#else
#define PL_GB_AUTO __auto_type
#endif

/* The sizes end with a 0 that is not one, since C11 wants an argument for `...`. The parentheses
 * make a misspelt function an error, and the last line takes the semicolon. */
#define PL_GB_REGISTER(function, ...)                                                              \
    static void pl_gb_run_##function(pl_benchmark_state *pl_gb_given) {                            \
        pl_benchmark_state pl_gb_own = *pl_gb_given;                                               \
        (function)(&pl_gb_own);                                                                    \
        pl_gb_given->ended = pl_gb_own.ended;                                                      \
    }                                                                                              \
    __attribute__((constructor)) static void pl_gb_register_##function(void) {                     \
        const size_t pl_gb_sizes[] = {__VA_ARGS__};                                                \
        pl_gb_register(#function, pl_gb_run_##function, pl_gb_sizes,                               \
                       sizeof pl_gb_sizes / sizeof *pl_gb_sizes - 1);                              \
    }                                                                                              \
    struct pl_gb_registered_##function

#endif
