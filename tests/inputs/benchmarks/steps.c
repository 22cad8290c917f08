/* Its counter tells which header or flag it was compiled with. */
#include <puzzlelab_benchmark.h>

#ifndef STEPS
#include "steps.h"
#endif

static void walk(pl_benchmark_state *state) {
    uint64_t x = 1;
    pl_do_not_optimize(&x);
    while (pl_keep_running(state)) {
        uint64_t y = x;
        for (int i = 0; i < STEPS; i++) y = y * y + 1;
        pl_do_not_optimize(y);
    }
    pl_set_counter(state, "steps", STEPS);
}
PL_BENCHMARK(walk, 1);
