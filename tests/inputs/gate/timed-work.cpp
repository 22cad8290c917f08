/* Each iteration does WORK steps within the clock. The setup and the pause do far more without. */
#include <benchmark/benchmark.h>

__attribute__((noipa)) void steady(int steps) {
    while (steps--) benchmark::DoNotOptimize(&steps);
}

__attribute__((noipa)) void grown(int steps) {
    while (steps--) benchmark::DoNotOptimize(&steps);
}

void plain(benchmark::State &state) {
    steady(99999);
    for (auto _ : state) {
        steady(9000);
        grown(WORK);
    }
}

void paused(benchmark::State &state) {
    for (auto _ : state) {
        state.PauseTiming();
        steady(99999);
        state.ResumeTiming();
        grown(WORK);
    }
}

BENCHMARK(plain);
BENCHMARK(paused);
BENCHMARK_MAIN();
