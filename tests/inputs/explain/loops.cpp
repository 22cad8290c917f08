// Benchmarks that allocate outside their timed loops too.
#include <benchmark/benchmark.h>

#include <vector>

static void allocate(size_t bytes) {
    std::vector<char> block(bytes);
    benchmark::DoNotOptimize(block.data());
}

static void paused(benchmark::State &state) {
    allocate(100000);
    for (auto _ : state) {
        state.PauseTiming();
        allocate(7777);
        state.ResumeTiming();
        allocate(100);
        allocate(200);
    }
    allocate(100000);
}
BENCHMARK(paused);

static void counting(benchmark::State &state) {
    allocate(100000);
    for (auto _ : state) benchmark::DoNotOptimize(&state);
    state.counters["allocations"] = 42;
    state.SetBytesProcessed(state.iterations());
}
BENCHMARK(counting);

BENCHMARK_MAIN();
