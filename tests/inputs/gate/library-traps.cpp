// Benchmarks on which Google Benchmark's own report misleads. With MANAGED it has a memory manager.
#include <benchmark/benchmark.h>

namespace {

void cold(benchmark::State &state) {
    static bool loaded;
    while (state.KeepRunning()) {
        state.SetIterationTime(loaded ? 1e-6 : 5e-3);
        loaded = true;
    }
}
BENCHMARK(cold)->Iterations(1)->UseManualTime();

void stated(benchmark::State &state) {
    while (state.KeepRunning()) state.SetIterationTime(1234.5e-9);
}
BENCHMARK(stated)->UseManualTime()->Repetitions(2)->ReportAggregatesOnly();

void counted(benchmark::State &state) {
    while (state.KeepRunning())
        for (int i = 0; i < 1000; i++) benchmark::DoNotOptimize(i);
}
BENCHMARK(counted);
BENCHMARK(counted)->Repetitions(2)->ReportAggregatesOnly();

#ifdef MANAGED
struct Manager : benchmark::MemoryManager {
    void Start() override {
    }
    // Releases differ in which of the two they ask for.
    void Stop(Result *result) {
        result->num_allocs = 1;
    }
    void Stop(Result &result) {
        result.num_allocs = 1;
    }
} manager;
#endif

} // namespace

int main(int argc, char **argv) {
    benchmark::Initialize(&argc, argv);
#ifdef MANAGED
    benchmark::RegisterMemoryManager(&manager);
#endif
    benchmark::RunSpecifiedBenchmarks();
}
