/* Uses all of the shim, in the part of C11 that is also C++11. */
#include <puzzlelab_benchmark.h>

typedef struct {
    char letters[3];
} odd;

typedef struct {
    double reals[40];
    unsigned bits : 3;
} large;

static int calls;

static large make_large(void) {
    large made = {{0}, 1};
    calls++;
    return made;
}

static void values(pl_benchmark_state *state) {
    const odd o = {{1, 2, 3}};
    large l = make_large();
    volatile int shaky = 1;
    int list[2] = {1, 2};
    calls = 0;
    while (pl_keep_running(state)) {
        pl_do_not_optimize(42);
        pl_do_not_optimize(list[0] < list[1]);
        pl_do_not_optimize(list);
        pl_do_not_optimize(&l);
        pl_do_not_optimize("text");
        pl_do_not_optimize(make_large);
        pl_do_not_optimize(1.5F);
        pl_do_not_optimize(l.reals[1] * 2);
        pl_do_not_optimize(2.5L);
        pl_do_not_optimize(shaky);
        pl_do_not_optimize(o);
        pl_do_not_optimize(l);
        pl_do_not_optimize(l.bits);
        pl_do_not_optimize(make_large());
        pl_clobber_memory();
    }
    pl_set_counter(state, "evaluations", calls / (double)pl_iterations(state));
}
PL_BENCHMARK(values);

static void sized(pl_benchmark_state *state) {
    uint64_t begun = 0;
    bool agrees = pl_iterations(state) == 0;
    while (pl_keep_running(state)) agrees = ++begun == pl_iterations(state) && agrees;
    agrees = agrees && !pl_keep_running(state) && begun == pl_iterations(state);
    pl_set_items_processed(state, begun);
    pl_set_bytes_processed(state, 4 * begun);
    pl_set_counter(state, "range", (double)pl_range(state));
    pl_set_label(state, agrees ? "counted" : "miscounted");
}
PL_BENCHMARK(sized, 0, 7, 5000000000);

static void paused(pl_benchmark_state *state) {
    while (pl_keep_running_batch(state, 3)) {
        pl_pause_timing(state);
        pl_resume_timing(state);
    }
}
PL_BENCHMARK(paused);

static void fails(pl_benchmark_state *state) {
    int turns = 0;
    while (pl_keep_running(state)) {
        if (turns++ > 0) __builtin_trap();
        pl_pause_timing(state);
        pl_skip_with_error(state, "on purpose");
        pl_resume_timing(state);
    }
}
PL_BENCHMARK(fails);

static void leaves(pl_benchmark_state *state) {
    pl_keep_running(state);
}
PL_BENCHMARK(leaves);

static void unsized(pl_benchmark_state *state) {
    size_t size = pl_range(state);
    while (pl_keep_running(state)) pl_do_not_optimize(100 / size);
}
PL_BENCHMARK(unsized);
