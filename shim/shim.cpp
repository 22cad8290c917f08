// The library behind puzzlelab_benchmark.h. A pl_gb_state is a benchmark::State.
#include <benchmark/benchmark.h>
#include <puzzlelab_benchmark.h>

namespace {

benchmark::State &unwrap(pl_gb_state *state) {
    return *reinterpret_cast<benchmark::State *>(state);
}

void run(benchmark::State &state, void (*function)(pl_benchmark_state *), bool has_size) {
    pl_benchmark_state wrapped{};
    wrapped.library = reinterpret_cast<pl_gb_state *>(&state);
    wrapped.wanted = static_cast<uint64_t>(state.max_iterations);
    wrapped.has_size = has_size;
    if (has_size) wrapped.size = static_cast<size_t>(state.range(0));
    function(&wrapped);
    // The clock was never stopped, and Google Benchmark would report a time of 0.
    if (!wrapped.ended)
        state.SkipWithError("the benchmark returned before pl_keep_running returned false");
}

} // namespace

bool pl_gb_keep_running(pl_gb_state *state, uint64_t iterations) {
    return unwrap(state).KeepRunningBatch(static_cast<benchmark::IterationCount>(iterations));
}

void pl_gb_pause(pl_gb_state *state) {
    unwrap(state).PauseTiming();
}

void pl_gb_resume(pl_gb_state *state) {
    unwrap(state).ResumeTiming();
}

uint64_t pl_gb_iterations(pl_gb_state *state) {
    return static_cast<uint64_t>(unwrap(state).iterations());
}

void pl_gb_set_items(pl_gb_state *state, uint64_t items) {
    unwrap(state).SetItemsProcessed(static_cast<int64_t>(items));
}

void pl_gb_set_bytes(pl_gb_state *state, uint64_t bytes) {
    unwrap(state).SetBytesProcessed(static_cast<int64_t>(bytes));
}

void pl_gb_set_counter(pl_gb_state *state, const char *name, double value) {
    unwrap(state).counters[name] = value;
}

void pl_gb_set_label(pl_gb_state *state, const char *label) {
    unwrap(state).SetLabel(label);
}

void pl_gb_fail(pl_gb_state *state, const char *message) {
    unwrap(state).SkipWithError(message);
}

void pl_gb_register(const char *name, void (*function)(pl_benchmark_state *), const size_t *sizes,
                    size_t count) {
    auto *added = benchmark::RegisterBenchmark(
        name, [function, count](benchmark::State &state) { run(state, function, count > 0); });
    for (size_t i = 0; i < count; i++) added->Arg(static_cast<int64_t>(sizes[i]));
}
