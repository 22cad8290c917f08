// Someone else's program, for the gate's tests and its calibration.
//
//   tunable once WORK                  does that much work, and ends
//   tunable words LISTS                counts and sorts the words of so many lists, and ends
//   tunable chase KIB                  follows a set number of pointers through so much memory
//   tunable real WORK [FLAG...]        a Google Benchmark of that work; as "napping" it sleeps too
//   tunable NAME=FATE... [FLAG...]     benchmarks that state a time in microseconds, so that a test
//                                      needs no clock, or whose fate is "error" or "crash". A time
//                                      may go on with ":SIZE", for a counter and a label
#include <benchmark/benchmark.h>

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace {

// A walk through a table, with branches that cannot be foreseen.
void work(long steps) {
    static std::vector<uint32_t> table(1 << 13);
    uint32_t state = 1;
    for (long step = 0; step < steps; step++) {
        state = state * 1664525 + 1013904223;
        uint32_t &entry = table[state >> 19];
        if ((state >> 9 & 1) != 0) benchmark::DoNotOptimize(entry += state);
    }
}

void count_words(long lists) {
    std::mt19937 random(static_cast<unsigned>(lists > 0));
    for (long list = 0; list < lists; list++) {
        std::map<std::string, int> counts;
        for (int i = 0; i < 400; i++)
            counts["a key on the heap " + std::to_string(random() % 999)]++;
        std::vector<std::pair<int, std::string>> ranked;
        ranked.reserve(counts.size());
        for (const auto &[word, count] : counts) ranked.emplace_back(count, word);
        std::sort(ranked.begin(), ranked.end());
        benchmark::DoNotOptimize(ranked.data());
    }
}

// Sattolo's shuffle makes one cycle. All sizes take the same instructions, but for making it.
void chase(long kib) {
    std::vector<uint32_t> next(static_cast<size_t>(kib) * 256);
    for (size_t i = 0; i < next.size(); i++) next[i] = static_cast<uint32_t>(i);
    std::mt19937 random(static_cast<unsigned>(kib));
    for (size_t i = next.size() - 1; i > 0; i--) std::swap(next[i], next[random() % i]);
    uint32_t at = 0;
    for (int step = 0; step < 20000000; step++) at = next[at];
    benchmark::DoNotOptimize(at);
}

void walk(benchmark::State &state, long steps, bool napping) {
    while (state.KeepRunning()) {
        work(steps);
        if (napping) usleep(2000);
    }
}

void meet(benchmark::State &state, const std::string &fate) {
    if (fate == "crash") std::abort();
    if (fate == "error") state.SkipWithError("a <wrong> answer");
    while (state.KeepRunning()) state.SetIterationTime(std::strtod(fate.c_str(), nullptr) / 1e6);
    size_t colon = fate.find(':');
    if (colon != std::string::npos) {
        state.counters["size"] = std::strtod(&fate[colon + 1], nullptr);
        state.SetLabel(fate.substr(colon + 1) + " <bytes>");
    }
    state.counters["not JSON"] = NAN;
    state.counters["cpu_time"] = state.counters["real_time"] = -7.5;
}

} // namespace

int main(int argc, char **argv) {
    benchmark::Initialize(&argc, argv);
    std::vector<std::string> words(argv + 1, argv + argc);
    long steps = words.size() == 2 ? std::strtol(words[1].c_str(), nullptr, 10) : 0;
    const std::map<std::string, void (*)(long)> commands = {
        {"once", work}, {"words", count_words}, {"chase", chase}};
    if (steps > 0 && commands.count(words[0]) > 0) {
        commands.at(words[0])(steps);
        return 0;
    }
    std::printf("A banner, which is no benchmark\nProcess %d\nNo line end: ", getpid());
    std::fflush(stdout);
    if (steps > 0) benchmark::RegisterBenchmark("walk", walk, steps, words[0] == "napping");
    for (const std::string &word : words) {
        size_t equals = word.rfind('=');
        if (equals == std::string::npos) continue;
        benchmark::RegisterBenchmark(word.substr(0, equals).c_str(), meet, word.substr(equals + 1))
            ->UseManualTime()
            ->Unit(benchmark::kMicrosecond);
    }
    benchmark::RunSpecifiedBenchmarks();
}
