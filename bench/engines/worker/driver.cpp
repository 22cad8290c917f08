#include "bench/engines/worker/driver.h"

#include <benchmark/benchmark.h>

#include <cmath>
#include <ostream>

namespace {

// The default reporter prints, and crashes when it is used for a second run.
class TimesReporter : public benchmark::BenchmarkReporter {
  public:
    explicit TimesReporter(pl_gb_times &times) : times_(times) {
    }

    bool ReportContext(const Context & /*context*/) override {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs) {
            times_.real_ns =
                static_cast<uint64_t>(std::llround(std::fmax(0, run.real_accumulated_time) * 1e9));
            times_.cpu_ns = static_cast<uint64_t>(std::llround(run.cpu_accumulated_time * 1e9));
        }
    }

  private:
    pl_gb_times &times_;
};

// Google Benchmark never looks at the state of its output file.
class CheckedJsonReporter : public benchmark::JSONReporter {
  public:
    explicit CheckedJsonReporter(bool *written) : written_(written) {
    }

    void Finalize() override {
        benchmark::JSONReporter::Finalize();
        *written_ = GetOutputStream().flush().good();
    }

  private:
    bool *written_;
};

auto *add(const char *name, pl_gb_body *body, void *context) {
    return benchmark::RegisterBenchmark(name, [body, context](benchmark::State &state) {
        pl_benchmark_state wrapped{};
        wrapped.library = reinterpret_cast<pl_gb_state *>(&state);
        wrapped.wanted = static_cast<uint64_t>(state.max_iterations);
        body(&wrapped, context);
    });
}

} // namespace

void pl_gb_add_time(pl_benchmark_state *state, double seconds) {
    reinterpret_cast<benchmark::State *>(state->library)->SetIterationTime(seconds);
}

pl_gb_times pl_gb_time(pl_gb_body *body, void *context, uint64_t iterations, bool manual) {
    pl_gb_times times{};
    TimesReporter reporter(times);
    auto *block = add("block", body, context);
    if (manual) block->UseManualTime();
    block->MeasureProcessCPUTime()->Iterations(static_cast<benchmark::IterationCount>(iterations));
    benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::ClearRegisteredBenchmarks();
    return times;
}

void pl_gb_initialize(int *argc, char **argv, void (*on_bad_flag)(void)) {
    benchmark::Initialize(argc, argv, on_bad_flag);
}

void pl_gb_add(const char *name, pl_gb_body *body, void *context) {
    add(name, body, context);
}

size_t pl_gb_run(bool *json_written) {
    CheckedJsonReporter json(json_written);
    if (json_written != nullptr) *json_written = true;
    size_t matched =
        benchmark::RunSpecifiedBenchmarks(nullptr, json_written != nullptr ? &json : nullptr);
    benchmark::ClearRegisteredBenchmarks();
    benchmark::Shutdown();
    return matched;
}
