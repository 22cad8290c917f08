#include <benchmark/benchmark.h>

extern "C" int helper(int x);

static void Helped(benchmark::State &state) {
    for (auto _ : state) benchmark::DoNotOptimize(helper(1));
}
BENCHMARK(Helped);
